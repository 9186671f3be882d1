import { at, clear, get, set } from '../lib/vector';

const COUNTS = memory.data(256 * 4, 16);

/** One byte of a key whose unsigned order is that of the f32 with these bits. */
function digitOf(bits: i32, shift: i32): i32 {
  return ((bits ^ ((bits >> 31) | i32.MIN_VALUE)) >>> shift) & 255;
}

function countingSort(target: usize, source: usize, length: i32, shift: i32): void {
  clear<i32>(COUNTS, 256);
  for (let i = 0; i < length; i++) {
    const count = at<i32>(COUNTS, digitOf(get<i32>(source, i), shift));
    store<i32>(count, load<i32>(count) + 1);
  }
  for (let digit = 0, start = 0; digit < 256; digit++) {
    const count = get<i32>(COUNTS, digit);
    set<i32>(COUNTS, digit, start);
    start += count;
  }
  for (let i = 0; i < length; i++) {
    const next = at<i32>(COUNTS, digitOf(get<i32>(source, i), shift));
    set<i32>(target, load<i32>(next), get<i32>(source, i));
    store<i32>(next, load<i32>(next) + 1);
  }
}

/** Writes f32 values in ascending order, by a radix sort. `target` has room for twice as many. */
export function sortValues(target: usize, source: usize, length: i32): void {
  const spare = at<f32>(target, length);
  countingSort(spare, source, length, 0);
  countingSort(target, spare, length, 8);
  countingSort(spare, target, length, 16);
  countingSort(target, spare, length, 24);
}
