/** Statistics and scaling of the columns of a row-major f64 matrix, two columns at a time. */
import { addProduct, at, set } from '../lib/vector';

/** Adds each column's sum of (value − centre), or of its square. Rows are added in order. */
export function addDeviations(sums: usize, x: usize, rows: i32, cols: i32, centres: usize, squared: bool): void {
  const bytes = usize(cols) << 3;
  // With an odd number of columns, the last vector reaches into the padding after `sums`.
  for (let i = 0; i < rows; i++, x += bytes) {
    for (let j: usize = 0; j < bytes; j += 16) {
      const deviation = f64x2.sub(v128.load(x + j), v128.load(centres + j));
      const total = v128.load(sums + j);
      v128.store(sums + j, squared ? addProduct<f64>(total, deviation, deviation) : f64x2.add(total, deviation));
    }
  }
}

/** Writes (value − centre) · scale, cut off at ±limit, to rows of `width` cells. Cells after the first `cols` are 1. */
export function scaleColumns(
  out: usize,
  width: i32,
  x: usize,
  rows: i32,
  cols: i32,
  centres: usize,
  scales: usize,
  limit: f64,
): void {
  const bytes = usize(cols) << 3;
  const high = f64x2.splat(limit);
  const low = f64x2.neg(high);
  for (let i = 0; i < rows; i++, x += bytes, out = at<f64>(out, width)) {
    for (let j: usize = 0; j < bytes; j += 16) {
      const value = f64x2.mul(f64x2.sub(v128.load(x + j), v128.load(centres + j)), v128.load(scales + j));
      v128.store(out + j, f64x2.pmin(f64x2.pmax(value, low), high));
    }
    for (let j = cols; j < width; j++) set<f64>(out, j, 1);
  }
}
