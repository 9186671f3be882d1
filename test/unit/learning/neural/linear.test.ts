import { expect, test } from 'vitest';
import { linear } from '../../../../shared/learning/families/linear.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { fitted, generated, largestGap } from '../../../support/learning.ts';

const table = Array.from({ length: 30 }, (_, i) => [((i * 7) % 30) / 29, ((i * 11) % 13) / 12]);
const y = Float64Array.from(table, ([a, b], i) => 0.3 * Math.sin(i) + 2 * a - b);
const numeric = { x: fromRows(table), y, classes: 0 };
const graded = { ...numeric, y: y.map((rating) => (rating >= 0) + (rating >= 0.9)), classes: 3 };
const unseen = { rows: 2, cols: 2, data: Float64Array.of(0.2, 0.9, 0.7, 0.4) };
const predicted = (examples, settings) => linear.predict(fitted(linear, examples, settings), unseen).data;

// Expected values are scikit-learn's, after a StandardScaler.

test('numeric ratings get Ridge(alpha=3)', () => {
  expect(largestGap(predicted(numeric, { alpha: 3 }), [-0.17215525, 0.87848896])).toBeLessThan(1e-7);
});

test('non-negative weights give Ridge(alpha=3, positive=True)', () => {
  expect(largestGap(predicted(numeric, { alpha: 3, weights: 'non-negative' }), [0.06007327, 0.8005303])).toBeLessThan(
    1e-6,
  );
});

test('grades get LogisticRegression(C=0.5)', () => {
  const expected = [0.66079529, 0.32433204, 0.01487267, 0.05725452, 0.58168951, 0.36105597];
  expect(largestGap(predicted(graded, { alpha: 2 }), expected)).toBeLessThan(1e-3);
});

test('an input that only a few of many rows have is fitted, although the sampled Hessian misses them', () => {
  const examples = generated({ rows: 6001, inputs: 2, classes: 2 }, ([a], random) => Number(random.uniform() < a));
  const rare = [1, 7, 13, 23, 31, 41, 53, 67];
  for (let i = 0; i < 6001; i++) examples.x.data[2 * i + 1] = Number(rare.includes(i));
  rare.forEach((i, k) => {
    examples.y[i] = Number(k > 0);
  });
  const { data } = linear.predict(fitted(linear, examples, { alpha: 1e-3 }), examples.x);
  // At the optimum, the probabilities of the rows that have a 0/1 input add up to their count of that grade.
  expect(rare.reduce((total, i) => total + data[2 * i + 1], 0)).toBeCloseTo(7, 1);
});
