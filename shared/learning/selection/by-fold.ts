import { type Matrix, zeros } from '../../numerics/matrix.ts';
import type { Fold, Plan } from '../search/plan.ts';

/** Puts together the outputs for each fold's test rows, in the order of the plan's rows. */
export function byFold({ rows, folds }: Plan, outputsIn: (fold: Fold, index: number) => Matrix): Matrix {
  const parts = folds.map(outputsIn);
  const { cols } = parts[0];
  const outputs = zeros(rows.x.rows, cols);
  folds.forEach(({ test }, f) => {
    for (let i = 0; i < test.length; i++) {
      for (let c = 0; c < cols; c++) outputs.data[test[i] * cols + c] = parts[f].data[i * cols + c];
    }
  });
  return outputs;
}
