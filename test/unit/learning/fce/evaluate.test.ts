import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { fceModel } from '../../../../shared/learning/fce/fce-model.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { datasetOf, LIKERT, programmeWith } from '../../../support/search.ts';

const PERCENT = { min: 0, max: 100 };

function scored(rows, tree, scale = PERCENT) {
  const dataset = datasetOf(rows, { scale });
  return scoreDataset(fceModel(dataset, programmeWith({}, { tree })), dataset);
}

const root = (...children) => ({ name: 'overall', children });

test.each([
  [100, [1, 0, 0, 0, 0], 90],
  [95, [1, 0, 0, 0, 0], 90],
  [88, [0.3, 0.7, 0, 0, 0], 83],
  [75, [0, 0, 1, 0, 0], 70],
  [57, [0, 0, 0, 0.2, 0.8], 52],
  [0, [0, 0, 0, 0, 1], 50],
])('%d percent has the membership %j and scores %d', (value, membership, score) => {
  expect(scored([[value]])[0]).toMatchObject({ membership, score, method: 'fce', status: 'scored' });
});

test('weights multiply down the tree', () => {
  const teaching = {
    name: 'teaching',
    weight: 3,
    children: [
      { name: 'q1', weight: 2 },
      { name: 'Q2', weight: 1 },
    ],
  };
  const [score] = scored([[95, 85, 65]], root(teaching, { name: 'q3', weight: 1 }));
  expect(score).toMatchObject({ membership: [0.5, 0.25, 0, 0.25, 0], score: 80, grade: 'good' });
});

test("a missing value's weight goes to its siblings, not to other groups", () => {
  const tree = root({ name: 'teaching', children: [{ name: 'q1' }, { name: 'q2' }] }, { name: 'q3' });
  expect(scored([[95, null, 75]], tree)[0].membership).toEqual([0.5, 0, 0.5, 0, 0]);
});

test('percentages are taken on the scale, so the rest of the cohort changes nothing', () => {
  const [alone] = scored([[4.4]], undefined, LIKERT);
  expect(alone).toMatchObject({ membership: [0, 1, 0, 0, 0], score: 4.2 });
  expect(scored([[4.4], [4.5], [1]], undefined, LIKERT)[0]).toEqual(alone);
});

test('a reverse-keyed indicator is best at its lowest, also inside a reversed group', () => {
  const scores = (tree) => scored([[5], [25], [95]], tree).map(({ score }) => score);
  expect(scores(root({ name: 'q1', reverse: true }))).toEqual([90, 70, 50]);
  expect(scores(root({ name: 'complaints', reverse: true, children: [{ name: 'q1' }] }))).toEqual([90, 70, 50]);
});

test('an indicator that is best in the middle falls alike to both sides', () => {
  const scores = scored([[3], [2.5], [3.5], [1], [5]], root({ name: 'q1', best: 3 }), LIKERT);
  expect(scores.map(({ score }) => score)).toEqual([4.6, 3.8, 3.8, 3, 3]);
});

test('counts, which have no scale, are graded against the cohort, and the model says so', () => {
  const dataset = datasetOf([...Array.from({ length: 200 }, (_, i) => [i]), [10_000]], { scale: null });
  const model = fceModel(dataset, programmeWith());
  const scores = scoreDataset(model, dataset).map(({ score }) => score);
  expect([scores[0], scores[100], scores[200]]).toEqual([50, 70, 90]);
  expect(model.notes.join()).toContain('Without a scale');
});

test('a count that few reach does not set the top of the range, where a score would give it away', () => {
  const scoreOfOne = (other) => {
    const dataset = datasetOf([...Array(60).fill([0]), [3], [other]], { scale: null });
    return scoreDataset(fceModel(dataset, programmeWith()), dataset)[60].score;
  };
  expect(scoreOfOne(13)).toBe(scoreOfOne(17));
});

test("scores are graded on the paper's levels, so that the best answers are excellent", () => {
  const grades = scored([[91], [85], [75], [65], [20]]).map(({ grade }) => grade);
  expect(grades).toEqual(['excellent', 'good', 'general', 'passing', 'poor']);
});

test('memberships sum to 1, the interval holds the score, and a higher answer never scores lower', async () => {
  const answer = fc.double({ min: 0, max: 100, noNaN: true });
  await fc.assert(
    fc.property(answer, answer, answer, (a, b, other) => {
      const [lower, higher] = scored([
        [Math.min(a, b), other],
        [Math.max(a, b), other],
      ]);
      expect(sum(lower.membership)).toBeCloseTo(1, 5);
      expect(lower.low <= lower.score && lower.score <= lower.high).toBe(true);
      expect(higher.score).toBeGreaterThanOrEqual(lower.score);
    }),
    { seed: 1 },
  );
});

test('a tree that needs an absent indicator is refused', () => {
  expect(() => scored([[80]], root({ name: 'q1' }, { name: 'q9' }))).toThrow(/lacks: "q9"/);
});
