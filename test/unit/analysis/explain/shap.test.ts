import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evenlySpaced } from '../../../../shared/analysis/explain/probes.ts';
import { shapValues } from '../../../../shared/analysis/explain/shap.ts';
import { indicatorMatrix, predictScores } from '../../../../shared/learning/model/model.ts';
import { fromRows, range, rowOf } from '../../../../shared/numerics/matrix.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { generatedDataset, resultsOf } from '../../../support/results.ts';

const rowByRow = (score) => (x) => Float64Array.from(range(x.rows), (i) => score(rowOf(x, i)));

function shapOf(predict, row, reference, predictionsPerRow, seed = 1) {
  const options = { predictionsPerRow, seed };
  const { baseline, contributions } = shapValues(predict, fromRows([row]), Float64Array.from(reference), options);
  return { baseline, values: [...contributions.data] };
}

const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item) => permutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));

/** Shapley's definition, taken literally: the mean gain over every order of joining. */
function byDefinition(predict, row, reference) {
  const orders = permutations([...row.keys()]);
  const values = row.map(() => 0);
  for (const order of orders) {
    const steps = range(row.length + 1);
    const scores = predict(
      fromRows(Array.from(steps, (joined) => row.map((own, j) => (order.indexOf(j) < joined ? own : reference[j])))),
    );
    for (const [step, j] of order.entries()) values[j] += (scores[step + 1] - scores[step]) / orders.length;
  }
  return values;
}

const near = (values, digits = 10) => values.map((value) => expect.closeTo(value, digits));

describe('SHAP values', () => {
  it('split a three-way product evenly and give an ignored indicator nothing', () => {
    const predict = rowByRow(([a, b, c]) => 5 + a * b * c + 2 * a);
    expect(shapOf(predict, [1, 2, 3, 9], [0, 0, 0, 0], 16)).toEqual({ baseline: 5, values: near([4, 2, 2, 0]) });
  });

  it('are exact from a single pair of orders when indicators interact only in twos', () => {
    const predict = rowByRow(([a, b, c, d, e]) => a * b + 3 * c + Math.max(d, e));
    expect(shapOf(predict, [2, 3, 1, 4, 2], [0, 0, 0, 0, 0], 10).values).toEqual(near([3, 3, 3, 3, 1]));
  });

  it.each(['linear', 'svm', 'boosting', 'knn'])('match exact enumeration for a trained %s model', (family) => {
    const { model, dataset } = resultsOf(generatedDataset(), { models: [family] });
    const predict = (x) => predictScores(model, x);
    const [row, reference] = [3, 8].map((i) => [...rowOf(indicatorMatrix(model, dataset), i)]);
    expect(shapOf(predict, row, reference, 64).values).toEqual(near(byDefinition(predict, row, reference)));
  });

  it('come close to the exact values when sampled, and repeat for the same seed', () => {
    const predict = rowByRow((row) => Math.tanh(sum(row) / 4) + row[0] * row[1] * row[2]);
    const row = Array.from({ length: 13 }, (_, j) => 1 - j / 10 + 0.05);
    const reference = row.map(() => 0);
    const exact = shapOf(predict, row, reference, 2 ** 13).values;
    const sampled = shapOf(predict, row, reference, 4096).values;
    expect(Math.max(...sampled.map((value, j) => Math.abs(value - exact[j])))).toBeLessThan(0.04);
    expect(shapOf(predict, row, reference, 4096).values).toEqual(sampled);
    expect(shapOf(predict, row, reference, 4096, 2).values).not.toEqual(sampled);
  });

  it('add up to the score on any budget, with missing values too', async () => {
    const score = (row) => row.reduce((total, value, j) => Math.sin(total + j * (Number.isNaN(value) ? 7 : value)), 0);
    const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constant(Number.NaN));
    const pairs = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 40 });
    await fc.assert(
      fc.property(pairs, fc.integer({ min: 0, max: 600 }), (both, budget) => {
        const [row, reference] = [0, 1].map((side) => both.map((pair) => pair[side]));
        const { baseline, values } = shapOf(rowByRow(score), row, reference, budget);
        expect(baseline + sum(values)).toBeCloseTo(score(row), 10);
      }),
      { seed: 1 },
    );
  });
});

it('samples the middle of equal parts', () => {
  expect(evenlySpaced([...range(10)], 3)).toEqual([1, 5, 8]);
  expect(evenlySpaced([7, 8], 3)).toEqual([7, 8]);
});
