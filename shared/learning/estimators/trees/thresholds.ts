/** Ordinal coding of grades: column k is 1 if the grade's position is above k. */
import { type Matrix, zeros } from '../../../numerics/matrix.ts';
import type { Examples } from '../family.ts';

export function thresholdTargets({ y, classes }: Examples): Matrix {
  const targets = zeros(y.length, classes - 1);
  for (let i = 0; i < y.length; i++) for (let k = 0; k < y[i]; k++) targets.data[i * targets.cols + k] = 1;
  return targets;
}

/** A running minimum keeps P(grade > k) decreasing in k, and monotone in the inputs. */
export function gradeProbabilities({ rows, cols, data }: Matrix): Matrix {
  const probabilities = zeros(rows, cols + 1);
  for (let i = 0; i < rows; i++) {
    let reached = 1;
    for (let k = 0; k <= cols; k++) {
      const passed = k < cols ? Math.min(reached, data[i * cols + k]) : 0;
      probabilities.data[i * (cols + 1) + k] = reached - passed;
      reached = passed;
    }
  }
  return probabilities;
}
