/** JavaScript fills and converts shared memory one element at a time, which is several times slower than these. */
import { at, get, set } from './lib/vector';

export function clear(start: usize, bytes: usize): void {
  memory.fill(start, 0, bytes);
}

/** Rounds f64 values to f32. */
export function narrow(target: usize, source: usize, length: i32): void {
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    v128.store64_lane(at<f32>(target, i), f32x4.demote_f64x2_zero(v128.load(at<f64>(source, i))), 0);
  }
  if (i < length) set<f32>(target, i, f32(get<f64>(source, i)));
}
