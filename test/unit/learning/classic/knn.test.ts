import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { knn } from '../../../../shared/learning/families/knn.ts';
import { nearest, pointsOf } from '../../../../shared/numerics/kernels/points.ts';
import { fromRows, range, rowOf } from '../../../../shared/numerics/matrix.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { examplesOf, fitOne, survey } from '../../../support/survey.ts';

const LINE = [[0], [0.25], [0.5], [1]];
const predictAt = (examples, settings, value) => [
  ...knn.predict(fitOne(knn, examples, settings), fromRows([[value]])).data,
];

test('the nearest points are the first ones of a stable sort by distance', async () => {
  const check = (rows, inputs, wanted, seed) => {
    // Quarters are exact in single precision, and give many ties.
    const { x } = survey({ rows, inputs, levels: 4, seed });
    const query = survey({ rows: 1, inputs, levels: 4, seed: seed + 1 }).x;
    const distance = (i) => sum(rowOf(x, i).map((value, j) => (value - query.data[j]) ** 2));
    const k = Math.min(rows, wanted);
    const expected = [...range(rows)].sort((a, b) => distance(a) - distance(b)).slice(0, k);
    const { positions, squaredDistances } = nearest(pointsOf(x, range(rows)), query, k);
    expect([...positions]).toEqual(expected);
    expect([...squaredDistances]).toEqual(expected.map(distance));
  };
  const upTo = (max) => fc.integer({ min: 1, max });
  await fc.assert(fc.property(upTo(90), upTo(7), upTo(30), upTo(1e6), check), { seed: 1 });
});

test('ratings are averaged evenly, or by inverse distance', () => {
  const examples = examplesOf(LINE, [1, 2, 4, 9]);
  expect(predictAt(examples, { k: 2 }, 0.875)).toEqual([6.5]);
  expect(predictAt(examples, { k: 2, weights: 'distance' }, 0.875)[0]).toBeCloseTo(0.75 * 9 + 0.25 * 4, 5);
  expect(predictAt(examples, { k: 3, weights: 'distance' }, 0.25)[0]).toBeCloseTo(2, 6);
});

test('grades get their shares of the votes, from all rows when k is more than that', () => {
  expect(predictAt(examplesOf(LINE, [0, 2, 2, 2], 3), { k: 50 }, 0)).toEqual([0.25, 0, 0.75]);
});

test('no more than `rows` rows are kept, each with its own rating', () => {
  const examples = survey({ rows: 300, inputs: 3 });
  const { data } = knn.predict(fitOne(knn, examples, { k: 1, rows: 40 }), examples.x);
  expect(data.filter((value, i) => value === examples.y[i])).toHaveLength(40);
});

test('no neighbour is lost to rounding, beside an outlier or for a row far outside the training rows', async () => {
  const check = (inputs, k, outlier, stretch, seed) => {
    const { x } = survey({ rows: 300, inputs, seed });
    x.data[0] = outlier;
    const query = survey({ rows: 1, inputs, seed: seed + 1 }).x;
    query.data[0] *= stretch;
    const distances = [...range(300)].map((i) => sum(rowOf(x, i).map((value, j) => (value - query.data[j]) ** 2)));
    const expected = distances.sort((a, b) => a - b);
    const { squaredDistances } = nearest(pointsOf(x, range(300)), query, k);
    for (let n = 0; n < k; n++)
      expect(Math.abs(squaredDistances[n] - expected[n])).toBeLessThan(1e-6 * (1 + expected[n]));
  };
  const [upTo, sizes] = [(max) => fc.integer({ min: 1, max }), fc.constantFrom(1, -30, 5000)];
  await fc.assert(fc.property(upTo(33), upTo(70), sizes, sizes, upTo(1e6), check), { seed: 1, numRuns: 60 });
});
