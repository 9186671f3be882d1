import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { anfis } from '../../shared/learning/families/anfis.ts';
import { fromRows } from '../../shared/numerics/matrix.ts';
import { fitted, rmse } from '../support/learning.ts';
import { referenceFile } from '../support/reference.ts';

test('2 Gaussians per input predict the Mackey-Glass series to 0.0035 within 200 epochs', ({ annotate }) => {
  const [, ...lines] = readFileSync(referenceFile('data/mackey-glass.csv'), 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.split(',').map(Number));
  const columns = [0, 1, 2, 3].map((j) => rows.slice(0, 500).map((row) => row[j]));
  const ranges = columns.map((values) => [Math.min(...values), Math.max(...values)]);
  const [train, check] = [rows.slice(0, 500), rows.slice(500)].map((half) => ({
    x: fromRows(half.map((row) => ranges.map(([low, high], j) => (row[j] - low) / (high - low)))),
    y: Float64Array.from(half, (row) => row[4]),
    classes: 0,
  }));
  // The series has no noise, so the ridge penalty is all but off.
  const state = fitted(anfis, train, { functions: 2, shape: 'gaussian', epochs: 200, tolerance: 0, alpha: 1e-6 });
  const error = rmse(anfis.predict(state, check.x).data, check.y);
  expect(error).toBeLessThanOrEqual(0.0035);
  return annotate(`check RMSE ${error.toFixed(5)}`);
});
