import { expect, test } from 'vitest';
import { linear } from '../../../../shared/learning/families/linear.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { fitted, largestGap } from '../../../support/learning.ts';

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
  expect(largestGap(predicted(numeric, linear.monotone({ alpha: 3 })), [0.06007327, 0.8005303])).toBeLessThan(1e-6);
});

test('grades get LogisticRegression(C=0.5)', () => {
  const expected = [0.66079529, 0.32433204, 0.01487267, 0.05725452, 0.58168951, 0.36105597];
  expect(largestGap(predicted(graded, { alpha: 2 }), expected)).toBeLessThan(1e-3);
});
