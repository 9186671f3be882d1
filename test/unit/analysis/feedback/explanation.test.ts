import { describe, expect, it } from 'vitest';
import { explanationText } from '../../../../cli/explanation-text.ts';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { Rejection } from '../../../../shared/domain/common/rejection.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { published } from '../../../support/pages.ts';
import { generatedDataset, inWords, resultsOf, unrated } from '../../../support/results.ts';

const TERM = '2026-Fall';

const dataset = generatedDataset({
  sections: 2,
  terms: ['2025-Fall', '2026-Fall', '2026-Winter'],
  adjust(evaluation) {
    if (evaluation.teacher === 'T0002' && evaluation.section === 'S1') evaluation.withheld = 'fewer than 5 responses';
    if (evaluation.teacher === 'T0003') evaluation.values[1] = null;
  },
});
const results = resultsOf(dataset, { models: ['svm'] });
const office = published(results);
const explain = (teacher, changes = {}, from = undefined) =>
  (from ? published(from) : office).explain(teacher, changes);

describe('an explanation', () => {
  const wide = Array.from({ length: 25 }, (_, j) => `q${j}`);

  it.each([
    ['numeric ratings', () => results],
    ['grade words', () => resultsOf(generatedDataset({ adjust: inWords }), { models: ['random-forest'] })],
    ['no ratings', () => resultsOf(generatedDataset({ adjust: unrated }))],
    ['25 indicators', () => resultsOf(generatedDataset({ indicators: wide }), { models: ['boosting'] })],
  ])('adds up to the published score with %s, and is plain JSON', (_, make) => {
    const explanation = explain('T0003', {}, make());
    expect(JSON.parse(JSON.stringify(explanation))).toEqual(explanation);
    expect(explanation.sections.length).toBeGreaterThan(0);
    for (const { score, contributions } of explanation.sections) {
      expect(explanation.baseline + sum(contributions.map(({ contribution }) => contribution))).toBeCloseTo(score, 3);
    }
  });

  it('gives for a what-if the score that a run on the changed data would give', () => {
    const own = dataset.evaluations.find(({ teacher, term }) => teacher === 'T0001' && term === TERM);
    const evaluations = [own, { ...own, values: own.values.with(0, 4.9) }];
    const [before, after] = scoreDataset(results.model, { ...dataset, evaluations });
    const { changes, sections } = explain('T0001', { Clarity: 4.9 });
    expect(changes).toEqual([{ indicator: 'clarity', value: 4.9 }]);
    expect(sections[0].whatIf).toEqual({
      score: after.score,
      grade: null,
      change: expect.closeTo(after.score - before.score, 9),
    });
  });

  it('follows the teacher through the terms in time order, weighing the sections by their responses', () => {
    const { trend } = explain('T0001');
    expect(trend.map(({ term }) => term)).toEqual(['2025-Fall', '2026-Winter', '2026-Fall']);
    const [first, second] = results.scores;
    expect(trend[0]).toMatchObject({
      sections: 2,
      score: expect.closeTo(
        (first.score * first.responses + second.score * second.responses) / (first.responses + second.responses),
        9,
      ),
    });
  });

  it('keeps the students’ own rating apart from what the indicators suggest', () => {
    const observed = resultsOf(generatedDataset(), { models: ['linear'], ratedBy: 'students' });
    const explanation = explain('T0001', { clarity: 5 }, observed);
    const [{ rating, predicted }] = observed.scores;
    expect(explanation.sections[0]).toMatchObject({ score: rating, explained: predicted });
    expect(explanationText(explanation)).toMatch(
      /students’ own overall rating.*What these suggest.*the indicators would suggest/s,
    );
  });

  it('gives a category and no points', () => {
    const words = generatedDataset({ adjust: inWords });
    const explanation = explain(
      'T0001',
      { clarity: 5 },
      resultsOf({ ...words, rating: { ...words.rating, unordered: true } }, { models: ['linear'] }),
    );
    expect(explanation.sections[0]).toMatchObject({ score: null, contributions: [], whatIf: { score: null } });
    expect(explanationText(explanation)).toMatch(/put in a category by linear\n\nSection S1: (poor|good|excellent)\n/);
  });

  it('lets no withheld score be worked out', () => {
    const [withheld, scored] = explain('T0002', { clarity: 4 }).sections;
    expect(withheld).toMatchObject({ score: null, status: 'fewer than 5 responses', contributions: [], whatIf: null });
    expect(scored.contributions).toHaveLength(6);
  });

  it.each([
    ['T0001', { charm: 4 }, 'no indicator "charm"; it has "clarity", "feedback"'],
    ['T0001', { clarity: 5.5 }, '5.5 is off the scale of "clarity", which is 1 to 5'],
    ['T0001', { clarity: Number.NaN }, '"clarity" must be set to a number'],
  ])('is refused for %s with %o', (teacher, changes, cause) => {
    expect(() => explain(teacher, changes)).toThrow(Rejection);
    expect(() => explain(teacher, changes)).toThrow(cause);
  });

  it('reads as text with the reason, the contributions, the what-if and the trend', () => {
    const explanation = explain('T0002', { clarity: 4.5 });
    const { score, whatIf } = explanation.sections[1];
    const text = explanationText(explanation);
    expect(text).toContain('Section S1: no score (fewer than 5 responses)');
    expect(text).toMatch(new RegExp(`\n  Score +${score.toFixed(3)}\n`));
    expect(text).toContain(`With clarity = 4.5: ${whatIf.score}`);
    expect(text).toMatch(/Trend\n.*\n {2}2025-Fall/);
  });
});
