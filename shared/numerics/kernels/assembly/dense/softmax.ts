import { exp64 } from '../lib/exp';
import { at, get } from '../lib/vector';

/** A running product is folded into the loss before it can underflow. Each factor is at least e⁻¹⁰⁰ / classes. */
const SMALLEST_PRODUCT = 1e-200;

function storeLanes(cell: usize, values: v128, both: bool): void {
  if (both) v128.store(cell, values);
  else v128.store64_lane(cell, values, 0);
}

/**
 * Turns f64 logits (classes × rows) into probabilities in place, and returns the cross-entropy of the classes in
 * `labels` (f64).
 */
export function softmaxLoss(logits: usize, classes: i32, labels: usize, rows: i32): f64 {
  const bytes = usize(rows) << 3;
  const end = at<f64>(logits, classes * rows);
  const least = f64x2.splat(-100);
  for (let first = logits; first < logits + bytes; first += 16) {
    const both = first + 8 < logits + bytes;
    let largest = v128.load(first);
    for (let cell = first; cell < end; cell += bytes) largest = f64x2.pmax(largest, v128.load(cell));
    let total = f64x2.splat(0);
    for (let cell = first; cell < end; cell += bytes) {
      const odds = inline.always(exp64(f64x2.pmax(f64x2.sub(v128.load(cell), largest), least)));
      storeLanes(cell, odds, both);
      total = f64x2.add(total, odds);
    }
    for (let cell = first; cell < end; cell += bytes) storeLanes(cell, f64x2.div(v128.load(cell), total), both);
  }
  let loss: f64 = 0;
  let product: f64 = 1;
  for (let i = 0; i < rows; i++) {
    product *= get<f64>(logits, i32(get<f64>(labels, i)) * rows + i);
    if (product > SMALLEST_PRODUCT) continue;
    loss -= Math.log(product);
    product = 1;
  }
  return loss - Math.log(product);
}
