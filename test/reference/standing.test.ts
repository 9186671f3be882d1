import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { shortlists } from '../../shared/analysis/standing/shortlists.ts';
import { Random } from '../../shared/numerics/random.ts';
import { mean, variance } from '../../shared/numerics/stats.ts';
import { lastStandings, shareOf } from '../support/generated-teachers.ts';
import { referenceFile } from '../support/reference.ts';
import { lme4Fit, sameModelFit, teacherEffects, torontoHistory } from '../support/survey-history.ts';

const scale = { min: 1, max: 5 };
const history = torontoHistory();

it("gives lme4's variances and teacher effects, for lme4's model", () => {
  const [theirs, ours] = [lme4Fit(), sameModelFit(history)];
  const names = {
    teacher: 'teacher',
    teacherTerm: 'teacher:term',
    department: 'department',
    term: 'term',
    section: 'Residual',
  };
  for (const [name, theirName] of Object.entries(names)) {
    expect(ours.variances[name] / theirs.variances[theirName]).toBeCloseTo(1, 2);
  }
  expect(ours.effects[1]).toBeCloseTo(theirs.slope, 4);
  const effects = teacherEffects(history, ours);
  expect(effects.size).toBe(Object.keys(theirs.teachers).length);
  // A standing and what is expected are each rounded to three decimals.
  for (const [teacher, effect] of effects) expect(Math.abs(effect - theirs.teachers[teacher])).toBeLessThan(0.0012);
});

it("shortlists Toronto's small classes in proportion, and recognizes teachers who stay above what is expected", () => {
  const byTerm = history.map((_, t) => lastStandings(history.slice(0, t + 1), { scale }));
  const lists = byTerm.map(shortlists);
  const isSmall = ({ responses, sections }) => responses / sections < 10;
  const usual = shareOf(
    byTerm.flat().filter(({ terms }) => terms > 1),
    isSmall,
  );
  const shares = ['support', 'recognition'].map((name) =>
    shareOf(
      lists.flatMap((list) => list[name]),
      isSmall,
    ),
  );
  const gains = lists.slice(0, -1).flatMap(({ recognition }, t) =>
    recognition.flatMap(({ teacher }) => {
      const scores = history[t + 1].sections.flatMap((section) => (section.teacher === teacher ? section.score : []));
      return scores.length > 0 ? mean(scores) - byTerm[t + 1].find((row) => row.teacher === teacher).expected : [];
    }),
  );
  const error = Math.sqrt(variance(gains) / gains.length);
  console.log({ usual, shares, gain: mean(gains), error, followed: gains.length });
  for (const share of shares) expect(Math.abs(share - usual)).toBeLessThan(0.025);
  expect(mean(gains) - 3 * error).toBeGreaterThan(0.3);
});

it.each([5, 10, 30])('claims a change for at most one in ten between two draws of %i from each ETH class', (size) => {
  const rows = readFileSync(referenceFile('data/eth-responses.csv'), 'utf8').trim().split('\n').slice(1);
  const classes = [
    ...Map.groupBy(
      rows.map((row) => row.split(',')),
      ([teacher]) => teacher,
    ).values(),
  ];
  const random = new Random(size);
  const draw = (answers) => mean(Array.from({ length: size }, () => Number(answers[random.below(answers.length)][2])));
  const terms = ['T1', 'T2'].map((term) => ({
    term,
    sections: classes.map((answers) => {
      const [teacher, department] = answers[0];
      return { teacher, department, enrolled: null, responses: size, score: draw(answers) };
    }),
  }));
  const claimed = shareOf(lastStandings(terms, { scale }), ({ change }) => change !== 'steady');
  console.log({ size, claimed });
  expect(claimed).toBeLessThanOrEqual(0.1);
});
