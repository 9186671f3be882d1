import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitStandingModel } from '../../../../shared/analysis/standing/fit.ts';
import { withTermMeans } from '../../../../shared/analysis/standing/model.ts';
import { meanScore } from '../../../../shared/analysis/standing/section.ts';
import { shortlists } from '../../../../shared/analysis/standing/shortlists.ts';
import { standingsOf } from '../../../../shared/analysis/standing/standings.ts';
import { generatedTeachers, lastStandings, SCALE, shareOf } from '../../../support/generated-teachers.ts';

const { history } = generatedTeachers({ teachers: 120 });
const model = fitStandingModel(history, { scale: SCALE, isOrderKnown: true });
const section = (score, responses, teacher = 'X') => ({ teacher, department: 'D1', enrolled: 600, responses, score });
/** The standing of one teacher, from their sections in each of the four terms. */
const alone = (...byTerm) =>
  standingsOf(
    history.map(({ term }, t) => ({ term, sections: byTerm[t] })),
    model,
    SCALE,
  )[0];

it('trusts a section by its responses, and narrows with evidence', () => {
  const large = alone([], [], [], [section(5, 500), section(3, 5)]);
  const small = alone([], [], [], [section(5, 5), section(3, 500)]);
  expect(large).toMatchObject({ terms: 1, sections: 2, responses: 505, change: null });
  expect(large.standing - small.standing).toBeGreaterThan(0.8);
  const [thin, thick] = [alone([], [], [], [section(5, 5)]), alone(...Array(4).fill([section(5, 80)]))];
  expect(thin.expected).toBeLessThan(thin.standing);
  expect(thin.standing).toBeLessThan(thick.standing);
  expect(thick.high - thick.low).toBeLessThan(0.6 * (thin.high - thin.low));
});

it('never claims a change in a teacher whose scores stayed the same, however far from the usual', () => {
  for (const score of [0.5, 7.5])
    expect(alone([], [], [section(score, 5)], [section(score, 300)]).change).toBe('steady');
});

it("pools one teacher's spellings, and shows the latest", () => {
  expect(alone([section(4, 9, 'x')], [], [], [section(4, 9, 'X')])).toMatchObject({ teacher: 'X', terms: 2 });
});

it('claims no change when the order of the terms is unknown', () => {
  expect(new Set(lastStandings(history, { isOrderKnown: false }).map(({ change }) => change))).toEqual(new Set([null]));
});

it('gives fewer than six teachers their own means, and no comparison', () => {
  const sections = [section(4, 30, 'A'), section(2, 10, 'A'), ...[...'BCDE'].map((id) => section(5, 20, id))];
  expect(lastStandings([{ term: 'T1', sections }])[0]).toMatchObject({
    standing: 3.5,
    low: null,
    expected: null,
    comparison: null,
  });
});

it("expects no more of a small department than of none, so that it gives no colleague's score away", () => {
  const extra = [
    { ...section(8, 40, 'A'), department: 'Small' },
    { ...section(4, 40, 'B'), department: 'Small' },
    { ...section(4, 40, 'C'), department: '' },
  ];
  const [, b, c] = lastStandings([{ term: 'T1', sections: [...history[0].sections, ...extra] }]);
  expect([b.teacher, b.expected]).toEqual(['B', c.expected]);
});

it('is not misled by a kept model that was fitted to a wrong file', () => {
  const lowered = history[1].sections.map((one) => ({ ...one, score: one.score - 2 }));
  const kept = fitStandingModel(history.with(1, { term: 'T2', sections: lowered }), {
    scale: SCALE,
    isOrderKnown: true,
  });
  const means = history.map(({ term, sections }) => ({ term, mean: meanScore(sections) }));
  const [repaired, right] = [withTermMeans(kept, means), model].map((one) => standingsOf(history, one, SCALE));
  repaired.forEach((row, i) => {
    expect(Math.abs(row.standing - row.expected - (right[i].standing - right[i].expected))).toBeLessThan(0.05);
  });
});

it('gives ordered numbers within the scale for any history, and never lowers a standing for a better score', () => {
  const row = fc.record({
    teacher: fc.integer({ min: 1, max: 12 }).map(String),
    department: fc.constantFrom('', 'A', '__proto__'),
    enrolled: fc.constantFrom(null, 0, 1, 10, 20, 400),
    responses: fc.constantFrom(null, 1, 8, 300),
    score: fc.constantFrom(0, 4, 4, 4, 4.5, 8),
  });
  const terms = fc.array(fc.array(row, { minLength: 1, maxLength: 40, size: 'max' }), { minLength: 1, maxLength: 8 });
  const property = fc.property(terms, fc.boolean(), (byTerm, isFlat) => {
    const any = byTerm.map((sections, t) => ({
      term: `T${t}`,
      sections: sections.map((one) => (isFlat ? { ...one, score: 4 } : one)),
    }));
    const fitted = fitStandingModel(any, { scale: SCALE, isOrderKnown: true });
    const raised = any.map(({ term, sections }, t) => ({
      term,
      sections: sections.with(0, { ...sections[0], score: t % 2 ? 8 : sections[0].score }),
    }));
    const better = standingsOf(raised, fitted, SCALE);
    standingsOf(any, fitted, SCALE).forEach(({ standing, low, high, comparison }, i) => {
      const values = [0, low ?? standing, standing, high ?? standing, 8];
      expect(values.every((value, k) => k === 0 || value >= values[k - 1])).toBe(true);
      expect(better[i].standing).toBeGreaterThanOrEqual(standing);
      if (isFlat) expect(comparison ?? 'in line').toBe('in line');
    });
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

it('shortlists the truly weak and strong from several terms, in every size of class', () => {
  const { history: long, people } = generatedTeachers({ teachers: 2000, terms: 3 });
  expect(shortlists(lastStandings(long.slice(0, 1)))).toEqual({ considered: 0, support: [], recognition: [] });
  const { support, recognition } = shortlists(lastStandings(long));
  const isSmall = ({ teacher }) => people.get(teacher).responses < 10;
  for (const [list, sign] of [
    [support, -1],
    [recognition, 1],
  ]) {
    expect(list.length).toBeGreaterThan(80);
    expect(
      shareOf(list, ({ teacher, expected }) => sign * (people.get(teacher).level - expected) > 0.2),
    ).toBeGreaterThan(0.95);
    expect(Math.abs(shareOf(list, isSmall) - shareOf([...people.values()], isSmall))).toBeLessThan(0.03);
  }
});
