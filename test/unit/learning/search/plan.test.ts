import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../../../shared/learning/families/registry.ts';
import { packBatches } from '../../../../shared/learning/search/batches.ts';
import { planBrackets } from '../../../../shared/learning/search/budget.ts';
import { MAX_GRID_TRIALS } from '../../../../shared/learning/search/checks.ts';
import { splitByTeacher } from '../../../../shared/learning/search/folds.ts';
import { MAX_BATCH_SECONDS, MAX_BATCHES, planSearch } from '../../../../shared/learning/search/plan.ts';
import { range } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { changed, generated, programmeWith } from '../../../support/search.ts';

const costOf = (batch) => sum(batch.map(({ budget }) => budget));
const trialsOf = (plan, name) => plan.batches.flat().flatMap(({ family, trials }) => (family === name ? trials : []));

function batchesFor(rows, inputs, classes, search) {
  const shape = { rows: 0.8 * rows, inputs, classes };
  const shapes = { all: shape, retained: shape, factors: { ...shape, inputs: Math.ceil(inputs / 6) } };
  const problem = { search: programmeWith(search).search, shapes, kinds: ['all', 'factors', 'retained'], folds: 5 };
  return packBatches(
    planBrackets(
      FAMILIES.filter(({ gradesOnly }) => classes || !gradesOnly),
      problem,
    ),
  );
}

test('folds hold every row once, split no teacher, and are never empty', async () => {
  const row = fc.tuple(fc.nat(12), fc.integer({ min: 1, max: 3 }));
  await fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 60 }), fc.constantFrom(0, 3), (rows, classes) => {
      const teachers = Int32Array.from(rows, ([teacher]) => teacher);
      const ratings = Float64Array.from(rows, ([, rating]) => rating);
      const folds = splitByTeacher({ teachers, ratings }, classes, 5, new Random(1));
      expect(Int32Array.from(folds.flatMap((fold) => [...fold])).sort()).toEqual(range(rows.length));
      const counts = folds.map((fold) => new Set(fold.map((i) => teachers[i])).size);
      expect(sum(counts)).toBe(new Set(teachers).size);
      expect(Math.min(...counts)).toBeGreaterThan(0);
    }),
    { seed: 1 },
  );
});

test('a rare grade is spread over all the folds', () => {
  const ratings = Float64Array.from({ length: 100 }, (_, i) => (i < 5 ? 1 : 2));
  const folds = splitByTeacher({ teachers: range(100), ratings }, 2, 5, new Random(1));
  expect(folds.map((fold) => [fold.length, fold.filter((i) => i < 5).length])).toEqual(Array(5).fill([20, 1]));
});

test("a fold's scaling and factors know nothing of the rows that it tests", () => {
  const dataset = generated();
  const [fold] = planSearch(dataset, programmeWith()).folds;
  const altered = changed(
    dataset,
    ({ values }, i) => fold.test.includes(i) && { values: values.map((v) => 9 * v * v) },
  );
  expect(planSearch(altered, programmeWith()).folds[0]).toEqual(fold);
});

test('a plan names no teacher, and leaves out unrated and withheld rows', () => {
  const dataset = changed(generated(), ({ teacher }, i) => ({
    teacher: `secret-${teacher}`,
    ...[{ rating: null }, { withheld: 'too few responses' }][i],
  }));
  const plan = planSearch(dataset, programmeWith());
  expect(plan.rows.x.rows).toBe(98);
  expect(JSON.stringify(plan)).not.toContain('secret');
});

test("the paper effort runs all of ANFIS's 216 trials, on factor scores", () => {
  const trials = trialsOf(planSearch(generated(), programmeWith({ effort: 'paper', models: ['anfis'] })), 'anfis');
  expect(trials.map(({ inputs }) => inputs)).toEqual(Array(216).fill('factors'));
});

test('a family that runs alone gets more trials', () => {
  const dataset = generated({ rows: 400, inputs: 20 });
  const [shared, alone] = [undefined, ['boosting']].map((models) => planSearch(dataset, programmeWith({ models })));
  expect(trialsOf(alone, 'boosting').length).toBeGreaterThan(trialsOf(shared, 'boosting').length);
});

test.each([
  [150, 9],
  [900, 29],
  [25_000, 8],
])('two workers share %i rows of %i indicators evenly', (rows, inputs) => {
  const costs = batchesFor(rows, inputs, 0, {}).map(costOf);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  const workers = [0, 0];
  for (const cost of costs) workers[workers[0] <= workers[1] ? 0 : 1] += cost;
  expect(sum(costs) / Math.max(...workers)).toBeGreaterThan(1.7);
});

const LARGEST_GRID = { bp: { epochs: [2000], hidden: [128], alpha: [...range(MAX_GRID_TRIALS)].map((i) => i + 1) } };

test.each([
  ['standard', {}],
  ['paper', { effort: 'paper' }],
  ['largest', { effort: 'paper', grid: LARGEST_GRID }],
])('the %s search of very large data keeps within the limits on batches', (_, search) => {
  for (const classes of [0, 5]) {
    const batches = batchesFor(250_000, 200, classes, search);
    expect(batches.length).toBeLessThanOrEqual(MAX_BATCHES);
    expect(Math.max(...batches.map(costOf))).toBeLessThanOrEqual(1000 * MAX_BATCH_SECONDS);
  }
});
