import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrate, couple } from '../../../../shared/learning/estimators/svm/probabilities.ts';
import { foldsOf, problemsOf } from '../../../../shared/learning/estimators/svm/problems.ts';
import { gaSvm } from '../../../../shared/learning/families/ga-svm.ts';
import { svm } from '../../../../shared/learning/families/svm.ts';
import { withScratch } from '../../../../shared/numerics/kernels/memory.ts';
import { expand, pointsOf } from '../../../../shared/numerics/kernels/points.ts';
import { Solver } from '../../../../shared/numerics/kernels/svm.ts';
import { fromRows, range, rowOf, take, takeRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { decisions, errorOf, examplesOf, fitContext, fitOne, largestGap, survey } from '../../../support/survey.ts';

const withSolver = (x, work) => withScratch(() => work(new Solver(pointsOf(x, range(x.rows)), true, () => {})));
const gaussian = (a, b, gamma) => Math.exp(-gamma * sum(a.map((value, j) => (value - b[j]) ** 2)));

test('the Gaussian kernel is right to single precision', () => {
  const x = fromRows(Array.from({ length: 500 }, (_, i) => [i / 128]));
  const [values] = expand(pointsOf(x, [0]), [{ gamma: 1.5, weights: Float32Array.of(1) }], x);
  expect(values[0]).toBe(1);
  for (const [i, value] of values.entries()) expect(value / Math.exp(-1.5 * x.data[i] ** 2)).toBeCloseTo(1, 5);
});

test('two points of different grades get the weights that put each on its margin', () => {
  const examples = examplesOf([[0], [1]], [0, 1], 2);
  const [problem] = problemsOf(examples, 0, 1e-5);
  const [bounded, free] = withSolver(examples.x, (solver) => solver.solve(problem, Math.LN2, [0.5, 100]));
  // K = ½ between them, so β − β/2 = 1.
  expect(largestGap(free.weights, [2, -2])).toBeLessThan(1e-4);
  expect(free.intercept).toBeCloseTo(0, 4);
  expect([...bounded.weights]).toEqual([0.5, -0.5]);
});

test('every regression along a path of costs meets the optimality conditions', async () => {
  const shapes = { rows: fc.integer({ min: 2, max: 70 }), inputs: fc.integer({ min: 1, max: 6 }) };
  const tables = fc.record({ ...shapes, levels: fc.constantFrom(0, 2, 5), seed: fc.nat() });
  const check = (table, gamma, epsilon) => {
    const examples = survey(table);
    const { x, y } = examples;
    const costs = [0.25, 2, 16];
    const solutions = withSolver(x, (solver) => solver.solve(problemsOf(examples, epsilon, 1e-3)[0], gamma, costs));
    solutions.forEach(({ weights, intercept }, c) => {
      expect(Math.abs(sum(weights))).toBeLessThan(1e-4);
      weights.forEach((weight, i) => {
        const fitted = sum([...weights].map((other, j) => other * gaussian(rowOf(x, i), rowOf(x, j), gamma)));
        const error = y[i] - fitted - intercept;
        expect(Math.abs(weight)).toBeLessThanOrEqual(costs[c]);
        if (weight < costs[c]) expect(error).toBeLessThan((weight < 0 ? -epsilon : epsilon) + 2e-3);
        if (weight > -costs[c]) expect(error).toBeGreaterThan((weight > 0 ? epsilon : -epsilon) - 2e-3);
      });
    });
  };
  await fc.assert(fc.property(tables, fc.constantFrom(0.1, 3, 50), fc.constantFrom(0, 0.1, 3), check), {
    seed: 1,
    numRuns: 40,
  });
});

test('held-out values are those of a machine trained without the fold', () => {
  const examples = survey({ rows: 60, inputs: 3 });
  const folds = [[...range(20)], [...range(60).slice(20)]];
  const [values] = withSolver(examples.x, (solver) => {
    solver.setFolds(range(60).map((row) => Number(row >= 20)));
    return solver.heldOut(problemsOf(examples, 0.1, 1e-4)[0], 2, [3]);
  });
  const rest = { x: takeRows(examples.x, folds[1]), y: take(examples.y, folds[1]), classes: 0 };
  const [alone] = withSolver(rest.x, (solver) => solver.solve(problemsOf(rest, 0.1, 1e-4)[0], 2, [3]));
  const [sums] = expand(pointsOf(rest.x, range(40)), [{ gamma: 2, ...alone }], takeRows(examples.x, folds[0]));
  expect(
    largestGap(
      sums.map((value) => value + alone.intercept),
      values,
    ),
  ).toBeLessThan(2e-3);
});

test('inner folds never split a teacher', () => {
  const examples = { ...survey({ rows: 90, inputs: 1, classes: 3 }), teachers: range(90).map((row) => row % 12) };
  const folds = foldsOf(examples, 3, new Random(1));
  expect(folds).toEqual(range(90).map((row) => folds[row % 12]));
  expect([0, 1, 2].map((fold) => folds.subarray(0, 12).filter((other) => other === fold).length)).toEqual([4, 4, 4]);
});

test.each([0, 3])('a chain in any order predicts as its settings do alone, with %i grades', (classes) => {
  const examples = survey({ rows: 120, inputs: 5, classes });
  const choices = [
    [10, 1],
    [1, 0.1],
    [0.3, 1],
    [10, 0.1],
    [10, 1],
  ];
  const chain = choices.map(([C, gamma]) => ({ ...svm.defaults, C, gamma, tolerance: 1e-4 }));
  svm.predictChain(svm.fit(examples, chain, fitContext()), examples.x).forEach(({ data }, i) => {
    expect(largestGap(data, svm.predict(fitOne(svm, examples, chain[i]), examples.x).data)).toBeLessThan(5e-3);
  });
});

test('a state keeps only support vectors, from no more than `rows` rows', () => {
  const examples = survey({ rows: 400, inputs: 4 });
  const { points, machines } = fitOne(svm, examples, { epsilon: 0.5, rows: 100 });
  expect(points.count).toBeGreaterThan(5);
  expect(points.count).toBeLessThan(60);
  expect(machines[0].weights).not.toContain(0);
});

test('calibration recovers the sigmoid that drew the grades', () => {
  const random = new Random(1);
  const values = new Float64Array(20_000).map(() => random.normal());
  const sides = values.map((value) => (random.uniform() < 1 / (1 + Math.exp(0.7 - 3 * value)) ? 1 : -1));
  const { slope, offset } = calibrate(values, sides);
  expect(Math.abs(slope - 3)).toBeLessThan(0.15);
  expect(Math.abs(offset + 0.7)).toBeLessThan(0.08);
});

test('calibration never turns a machine upside down', () => {
  expect(calibrate(Float64Array.of(-1, -1, -1, 1), Float64Array.of(1, 1, 1, -1))).toEqual({
    slope: 0,
    offset: Math.LN2,
  });
});

test('coupling recovers probabilities from their pairwise odds, and gives an absent grade none', () => {
  const logOdds = [0.5 / 0.3, 0.5 / 0.2, 0.3 / 0.2].map((odds) => Float64Array.of(Math.log(odds)));
  expect(largestGap(couple(logOdds, [0, 1, 3], 4, 1).data, [0.5, 0.3, 0, 0.2])).toBeLessThan(1e-12);
});

test('the genetic algorithm finds the narrow kernel that a wave needs', () => {
  const wave = (shift) => {
    const rows = Array.from({ length: 150 }, (_, i) => [(i + shift) / 150]);
    return examplesOf(
      rows,
      rows.map(([value]) => Math.sin(14 * value)),
    );
  };
  const error = (family, settings) =>
    errorOf(decisions(family.predict(fitOne(family, wave(0), settings), wave(0.5).x)), wave(0.5));
  expect(error(svm, {})).toBeGreaterThan(0.5);
  expect(error(gaSvm, { population: 10, generations: 6 })).toBeLessThan(0.12);
});
