import type { Matrix } from '../../numerics/matrix.ts';

/** Scales each row to sum to 1, in place. */
export function normalizeRows(shares: Matrix): Matrix {
  const { cols, data } = shares;
  for (let start = 0; start < data.length; start += cols) {
    let total = 0;
    for (let k = start; k < start + cols; k++) total += data[k];
    for (let k = start; k < start + cols; k++) data[k] /= total;
  }
  return shares;
}
