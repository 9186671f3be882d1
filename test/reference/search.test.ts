import { expect, test } from 'vitest';
import { scoreDataset } from '../../shared/analysis/scoring/score-dataset.ts';
import { pearson } from '../../shared/learning/factors/correlation.ts';
import { fceModel } from '../../shared/learning/fce/fce-model.ts';
import { range } from '../../shared/numerics/matrix.ts';
import { mean } from '../../shared/numerics/stats.ts';
import { changed, isCovered, programmeWith, rmseOf, searched, withShuffledRatings } from '../support/search.ts';
import { NUMERIC_TASKS, readTask, searchedWithout, someTeachers } from '../support/tasks.ts';

test('over ten seeds, the estimate is within 7% of the hidden error and intervals hold 87–93% of hidden ratings', async () => {
  const runs = [];
  for (const task of NUMERIC_TASKS) {
    const dataset = await readTask(task);
    for (const seed of range(10)) {
      const { estimate, scores, held } = searchedWithout(someTeachers(dataset, seed), dataset);
      runs.push({ ratio: estimate.rmse / rmseOf(scores), hits: scores.map((score) => Number(isCovered(score))), held });
    }
  }
  const ratio = mean(runs.map((run) => run.ratio));
  const coverage = mean(runs.flatMap(({ hits }) => hits));
  console.log(`estimate ÷ hidden error ${ratio.toFixed(3)}, coverage ${coverage.toFixed(3)}`);
  expect(Math.abs(ratio - 1)).toBeLessThan(0.07);
  expect(Math.abs(coverage - 0.9)).toBeLessThan(0.03);
  expect(runs.filter(({ held }) => held)).toEqual([]);
});

test.each(['chalmers', 'miami', 'iris'])('shuffled ratings of %s hold the run in 19 of 20 seeds', async (task) => {
  const dataset = await readTask(task);
  const held = range(20).filter(
    (seed) => searched(withShuffledRatings(dataset, seed), programmeWith({}, { seed })).held,
  );
  console.log(`${task}: ${held.length} of 20 held`);
  expect(held.length).toBeGreaterThanOrEqual(19);
});

test("faculty's weak but real pattern is not held", async () => {
  expect(searched(await readTask('faculty')).held).toBeNull();
});

const group = (name, ...indicators) => ({ name, children: indicators.map((indicator) => ({ name: indicator })) });
const AHP_TREE = {
  name: 'teaching',
  children: [
    group('clarity', 'iConcepts', 'iUnderstand', 'iQuesEffect'),
    group('care', 'iWelQues', 'iHours'),
    group('students', 'sEngaged', 'sPositive'),
  ],
  judgements: [
    [
      ['clarity', 'care', 3],
      ['clarity', 'students', 5],
      ['care', 'students', 2],
    ],
  ],
};

test.each([
  ['equal weights', undefined],
  ['an AHP tree', AHP_TREE],
])('without its ratings, miami is scored by fce with %s, much as the students rated it', async (_, tree) => {
  const rated = await readTask('miami');
  const unrated = { ...changed(rated, () => ({ rating: null })), rating: null };
  const scores = scoreDataset(fceModel(unrated, programmeWith({}, { tree })), unrated);
  expect(scores.filter(({ method, status }) => method === 'fce' && status === 'scored').length).toBe(589);
  const ratings = Float64Array.from(rated.evaluations, ({ rating }) => rating);
  expect(
    pearson(
      Float64Array.from(scores, ({ score }) => score),
      ratings,
    ),
  ).toBeGreaterThan(0.8);
});
