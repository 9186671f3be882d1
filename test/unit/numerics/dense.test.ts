import * as fc from 'fast-check';
import { Matrix, solve as referenceSolve } from 'ml-matrix';
import { expect, test } from 'vitest';
import {
  gram,
  multiply,
  solve,
  solveEach,
  squaredDistances,
  transpose,
} from '../../../shared/numerics/kernels/dense.ts';
import { addressOf, f64, withScratch } from '../../../shared/numerics/kernels/memory.ts';
import { solveRidge } from '../../../shared/numerics/kernels/ridge.ts';
import { fromRows, rowOf, takeRows } from '../../../shared/numerics/matrix.ts';
import { generated, largestGap } from '../../support/learning.ts';

const random = (rows, inputs, seed = 0) => generated({ rows, inputs, seed }, () => 0).x;
const reference = ({ rows, cols, data }) => Matrix.from1DArray(rows, cols, [...data]);
const size = (max) => fc.integer({ min: 1, max });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 40 });

test('products and transposes of any size match ml-matrix', async () => {
  await holds(size(20), size(300), size(20), (rows, depth, cols) => {
    const [a, b] = [random(rows, depth), random(depth, cols, 1)];
    expect(largestGap(multiply(a, b).data, reference(a).mmul(reference(b)).to1DArray())).toBeLessThan(1e-11);
    expect([...transpose(a).data]).toEqual(reference(a).transpose().to1DArray());
  });
});

test("a product's row has the same bits alone as among others", () => {
  const [a, b] = [random(11, 200), random(200, 7, 1)];
  for (let i = 0; i < a.rows; i++) expect(multiply(takeRows(a, [i]), b).data).toEqual(rowOf(multiply(a, b), i));
});

test('a weighted Gram matrix matches ml-matrix', async () => {
  await holds(size(200), size(40), (rows, cols) => {
    const [a, weights] = [random(rows, cols), random(rows, 1, 1).data];
    const expected = reference(a)
      .transpose()
      .mmul(reference(a).mulColumnVector([...weights]));
    expect(largestGap(gram(a, weights).data, expected.to1DArray())).toBeLessThan(1e-11);
  });
});

test('ridge equations with several right sides match an LU solution', async () => {
  await holds(size(80), size(3), (unknowns, count) => {
    const [a, sides] = [gram(random(50, unknowns)), random(count, unknowns, 1)];
    const expected = referenceSolve(reference(a).add(Matrix.eye(unknowns).mul(0.5)), reference(sides).transpose());
    expect(largestGap(solveEach(a, sides, 0.5).data, expected.transpose().to1DArray())).toBeLessThan(1e-10);
  });
});

test.each([1, 1e-3, 1e-7])('a large system with a ridge of %f is solved to six digits in mixed precision', (ridge) => {
  const [a, expected] = [gram(random(200, 431)), random(2, 431, 1)];
  const sides = multiply(expected, a);
  sides.data = sides.data.map((value, i) => value + ridge * expected.data[i]);
  const reached = multiply(solveRidge(a, sides, ridge), a).data;
  const wanted = multiply(expected, a).data;
  expect(largestGap(reached, wanted) / wanted[0]).toBeLessThan(1e-6);
});

test('an unknown that repeats an earlier one is left at 0', () => {
  const a = { rows: 3, cols: 3, data: Float64Array.of(4, 4, 0, 4, 4, 0, 0, 0, 1) };
  expect([...solve(a, [8, 8, 3])]).toEqual([2, 0, 3]);
});

test('squared distances follow Pythagoras, and are exactly 0 between equal rows', () => {
  expect([...squaredDistances(fromRows([[1, 1]]), fromRows([[4, 5]])).data]).toEqual([25]);
  const points = random(19, 5);
  const { data } = squaredDistances(points, points);
  expect(data.filter((_, cell) => cell % 20 === 0)).toEqual(new Float64Array(19));
});

test('scratch memory is zeroed, is freed after an error, and survives growth', () => {
  const first = withScratch(() => f64([1, 2]).byteOffset);
  expect(() => withScratch(() => f64(10).missing())).toThrow(TypeError);
  withScratch(() => {
    const kept = f64(2);
    expect([kept.byteOffset, ...kept]).toEqual([first, 0, 0]);
    kept[0] = 7;
    const large = f64(2 ** 22);
    expect([addressOf(kept), addressOf(large)]).toEqual([first, large.byteOffset]);
    expect(multiply({ rows: 1, cols: 1, data: kept.subarray(0, 1) }, fromRows([[2]])).data[0]).toBe(14);
  });
});
