import { afterEach, expect, test, vi } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { FAMILIES, familyNamed } from '../../../../shared/learning/families/registry.ts';
import { shortfall } from '../../../../shared/learning/search/checks.ts';
import { runBatch } from '../../../../shared/learning/search/run-batch.ts';
import { blendOf } from '../../../../shared/learning/selection/blend.ts';
import { selectModel } from '../../../../shared/learning/selection/select.ts';
import { trainable } from '../../../../shared/learning/training/rated-rows.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { mean, sum } from '../../../../shared/numerics/stats.ts';
import {
  accuracyOf,
  changed,
  generated,
  isCovered,
  programmeWith,
  rmseOf,
  searched,
  withShuffledRatings,
} from '../../../support/search.ts';

const GRADES = ['fail', 'pass', 'good'];
const FEW = ['linear', 'knn', 'decision-tree', 'svm', 'blend'];
const dataset = generated({ rows: 200 });
const standard = searched(dataset);
const entryOf = ({ leaderboard }, name) => leaderboard.find(({ family }) => family === name);

afterEach(() => vi.restoreAllMocks());

test('every family that applies has a place and a budget, and the winner is at the top', () => {
  const { leaderboard, winner, held } = standard;
  const applicable = FAMILIES.filter(({ gradesOnly }) => !gradesOnly).map(({ name }) => name);
  expect(leaderboard.map(({ family }) => family).sort()).toEqual([...applicable, 'blend'].sort());
  expect(leaderboard.filter(({ fits, rmse, standardError }) => !(fits >= 5 && rmse > standardError))).toEqual([]);
  expect([winner.family, held]).toEqual([leaderboard[0].family, null]);
  expect(sum(winner.members.map(({ weight }) => weight))).toBeCloseTo(1, 12);
});

test('the estimate and the intervals hold on fresh rows, where the noise is 0.15', () => {
  const scores = scoreDataset(standard.model, generated({ rows: 3000, seed: 2 }));
  expect(rmseOf(scores)).toBeLessThan(0.165);
  expect(Math.abs(standard.estimate.rmse / rmseOf(scores) - 1)).toBeLessThan(0.15);
  expect(Math.abs(mean(scores.map((score) => Number(isCovered(score)))) - 0.9)).toBeLessThan(0.06);
  expect(
    rmseOf(standard.outOfFold.map(({ score }, i) => ({ score, rating: dataset.evaluations[i].rating }))),
  ).toBeCloseTo(standard.estimate.rmse, 3);
});

test('the plain mean is rescaled and turned before it is compared, so it loses nothing by its units', () => {
  const halved = generated({ truth: (values) => 1 + mean(values) / 2, noise: 0.05 });
  const turned = changed(halved, ({ values }) => ({ values: values.with(0, 6 - values[0]) }));
  for (const data of [halved, turned]) {
    expect(searched(data, programmeWith({ models: ['linear'] })).estimate.indicatorMean.rmse).toBeLessThan(0.06);
  }
});

test("a teacher's one rating counts once, however many sections repeat it", () => {
  const first = (i) => dataset.evaluations[i - (i % 2)];
  const repeated = changed(dataset, (_, i) => ({ rating: first(i).rating, isRatingRepeated: i % 2 === 1 }));
  const marked = changed(dataset, (_, i) => i === 1 && { rating: first(i).rating, isRatingRepeated: true });
  expect([repeated, marked, dataset].map((data) => trainable(data).evaluations.length)).toEqual([100, 199, 200]);
  const [a, b] = dataset.evaluations;
  expect(trainable(marked).evaluations[0].values[0]).toBeCloseTo((a.values[0] + b.values[0]) / 2, 12);
  expect(shortfall({ ...repeated, evaluations: repeated.evaluations.slice(0, 48) })).toContain('24 usable ratings');
});

test('grade words are predicted as words', () => {
  const { model, estimate, held } = searched(generated({ rows: 150, grades: GRADES }));
  expect(accuracyOf(scoreDataset(model, generated({ rows: 1000, grades: GRADES, seed: 2 })))).toBeGreaterThan(0.72);
  expect(estimate.accuracy).toBeGreaterThan(estimate.average.accuracy + 0.25);
  expect(held).toBeNull();
});

test('batches give the same model in any order, and from a copy of the plan', () => {
  const plan = structuredClone(standard.plan);
  const results = [...plan.batches.keys()].reverse().map((index) => runBatch(plan, index, Number.POSITIVE_INFINITY));
  expect(JSON.stringify(selectModel(plan, results.reverse(), dataset).model)).toBe(JSON.stringify(standard.model));
});

test.each([[null], [GRADES]])('25 ratings are enough to find a clear pattern (grades: %j)', (grades) => {
  expect(searched(generated({ rows: 25, inputs: 3, sections: 1, noise: 0.05, grades })).held).toBeNull();
});

test('shuffled ratings hold the run, and the estimate is less rosy than the leaderboard', () => {
  const runs = [1, 2, 3, 4, 5].map((seed) =>
    searched(withShuffledRatings(generated(), seed), programmeWith({ models: FEW })),
  );
  for (const { held } of runs) expect(held).toContain('No model clearly beats predicting the average');
  expect(mean(runs.map(({ estimate, leaderboard }) => estimate.rmse / leaderboard[0].rmse))).toBeGreaterThan(1.01);
});

test('ratings that only recognising the teacher could predict hold the run', () => {
  const teachers = withShuffledRatings(generated({ rows: 30 }), 1).evaluations;
  const alike = changed(generated({ rows: 150 }), (_, i) => ({ ...teachers[i % 30], teacher: `T${i % 30}` }));
  expect(searched(alike, programmeWith({ models: FEW })).held).not.toBeNull();
});

test.each([
  ['equal ratings', () => ({ rating: 4 }), /Every rating is the same/],
  ['constant indicators', ({ values }) => ({ values: values.map(() => 3) }), /No model clearly beats/],
])('%s hold the run and still give scores to review', (_, change, reason) => {
  const flat = changed(generated({ rows: 40 }), change);
  const { held, model } = searched(flat);
  expect(held).toMatch(reason);
  expect(scoreDataset(model, flat).every(({ score }) => score > 2 && score < 4.01)).toBe(true);
});

test('two teachers, missing values and an indicator that no rated row has do not stop a search', () => {
  const gaps = changed(generated({ rows: 60 }), ({ values }, i) => ({
    teacher: `T${i % 2}`,
    values: values.map((value, j) => (j === 5 || (i + j) % 11 === 0 ? null : value)),
  }));
  expect(rmseOf(scoreDataset(searched(gaps).model, generated({ seed: 2 })))).toBeLessThan(0.25);
});

test('a family that diverges is recorded and does not sink the run', () => {
  const svm = familyNamed('svm');
  const notNumbers = (states, x) => states.map(() => fromRows(Array(x.rows).fill([null])));
  vi.spyOn(svm, 'predictChain').mockImplementation(notNumbers);
  const outcome = searched(dataset, programmeWith({ models: ['linear', 'svm'] }));
  const { trials, diverged, rmse } = outcome.leaderboard[1];
  expect([diverged, rmse, outcome.winner.family, outcome.held]).toEqual([trials, undefined, 'linear', null]);
});

test('trials past the deadline are recorded, and a run with no other trials is held', () => {
  const { plan, results } = standard;
  const late = plan.batches.map((_, index) => runBatch(plan, index, 0));
  const partly = selectModel(plan, results.with(0, late[0]), dataset);
  const { trials, timedOut } = entryOf(partly, plan.batches[0][0].family);
  expect([timedOut, partly.held]).toEqual([trials, null]);
  expect(selectModel(plan, late, dataset)).toMatchObject({
    held: expect.stringContaining('out of time'),
    winner: { family: 'average' },
  });
});

test("a programme's own grid runs in full", () => {
  const outcome = searched(dataset, programmeWith({ models: ['linear'], grid: { linear: { alpha: [2, 5000] } } }));
  expect(outcome.leaderboard).toMatchObject([{ trials: 4, fits: 20, settings: { alpha: 2 } }]);
});

test('the simplest model within noise wins if that is asked for, and only then', () => {
  const simplest = programmeWith({ prefer: 'simplest', models: FEW });
  expect(searched(dataset, simplest).winner.family).toBe('linear');
  const curved = generated({ rows: 200, truth: ([first]) => 2 + (first - 3) ** 2 });
  expect(searched(curved, simplest).winner.family).toBe('svm');
});

test('readable admits only readable families, and no blend', () => {
  const { leaderboard } = searched(dataset, programmeWith({ readable: true }));
  expect(leaderboard.every(({ family }) => familyNamed(family).readable)).toBe(true);
});

test('a blend splits its weight between members with independent errors, and leaves out a poor one', () => {
  const errors = {
    rows: new Int32Array(1000),
    products: fromRows([
      [10, 0, 10],
      [0, 10, 10],
      [10, 10, 90],
    ]),
  };
  const candidates = [0, 1, 2].map((index) => ({ index, weight: 1 }));
  const ensemble = blendOf(candidates, errors).toSorted((a, b) => a.index - b.index);
  expect(ensemble).toEqual([0, 1].map((index) => ({ index, weight: expect.closeTo(0.5, 10) })));
});
