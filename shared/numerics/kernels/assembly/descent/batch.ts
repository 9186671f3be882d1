/**
 * The rows that a gradient-trained model is working on. A batch is a stack of lines, each holding one quantity
 * for every row of the batch, so that every operation runs across rows and no row affects another. All is f32.
 */

import { constantVector } from '../lib/constant';
import { exp32 } from '../lib/exp';
import { multiplyAdd } from '../lib/product';
import { addProduct, at, clear, dot, get, set } from '../lib/vector';

/** Rows in the current batch, rounded up to a multiple of 8: the length of a line. */
export let span: i32 = 0;

export function line(stack: usize, index: i32): usize {
  return at<f32>(stack, index * span);
}

function pairLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

function pairHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** Turns the listed rows of a table into lines. `width` is a multiple of 4; row `blank` fills the last lanes. */
export function gather(lines: usize, table: usize, width: i32, list: usize, count: i32, blank: i32): void {
  span = (count + 7) & ~7;
  const bytes = span << 2;
  for (let i = 0; i < span; i += 4) {
    const a = at<f32>(table, width * (i < count ? get<i32>(list, i) : blank));
    const b = at<f32>(table, width * (i + 1 < count ? get<i32>(list, i + 1) : blank));
    const c = at<f32>(table, width * (i + 2 < count ? get<i32>(list, i + 2) : blank));
    const d = at<f32>(table, width * (i + 3 < count ? get<i32>(list, i + 3) : blank));
    for (let j = 0, target = at<f32>(lines, i); j < width << 2; j += 16, target += 4 * bytes) {
      const lowEven = pairLow(v128.load(a + j), v128.load(c + j));
      const lowOdd = pairLow(v128.load(b + j), v128.load(d + j));
      const highEven = pairHigh(v128.load(a + j), v128.load(c + j));
      const highOdd = pairHigh(v128.load(b + j), v128.load(d + j));
      v128.store(target, pairLow(lowEven, lowOdd));
      v128.store(target + bytes, pairHigh(lowEven, lowOdd));
      v128.store(target + 2 * bytes, pairLow(highEven, highOdd));
      v128.store(target + 3 * bytes, pairHigh(highEven, highOdd));
    }
  }
}

/** Writes `count` weighted sums of `terms` lines. The weight for sum i and term k is at i · bySum + k · byTerm. */
export function combine(
  out: usize,
  count: i32,
  weights: usize,
  bySum: i32,
  byTerm: i32,
  lines: usize,
  terms: i32,
): void {
  clear<f32>(out, count * span);
  multiplyAdd<f32>(out, span, weights, bySum, byTerm, lines, span, count, span, terms, 1);
}

/** The sum of each vector's lanes. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const even = f32x4.add(pairLow(a, c), pairHigh(a, c));
  const odd = f32x4.add(pairLow(b, d), pairHigh(b, d));
  return f32x4.add(pairLow(even, odd), pairHigh(even, odd));
}

/** Dot products of the lines `upper` and `lower` with the four lines from `lines` on. */
function correlateTile(upperOut: usize, lowerOut: usize, upper: usize, lower: usize, lines: usize): void {
  const bytes = usize(span << 2);
  let upper0 = f32x4.splat(0);
  let upper1 = upper0;
  let upper2 = upper0;
  let upper3 = upper0;
  let lower0 = upper0;
  let lower1 = upper0;
  let lower2 = upper0;
  let lower3 = upper0;
  for (const end = upper + bytes; upper !== end; upper += 16, lower += 16, lines += 16) {
    const above = v128.load(upper);
    const below = v128.load(lower);
    let term = v128.load(lines);
    upper0 = addProduct<f32>(upper0, above, term);
    lower0 = addProduct<f32>(lower0, below, term);
    term = v128.load(lines + bytes);
    upper1 = addProduct<f32>(upper1, above, term);
    lower1 = addProduct<f32>(lower1, below, term);
    term = v128.load(lines + 2 * bytes);
    upper2 = addProduct<f32>(upper2, above, term);
    lower2 = addProduct<f32>(lower2, below, term);
    term = v128.load(lines + 3 * bytes);
    upper3 = addProduct<f32>(upper3, above, term);
    lower3 = addProduct<f32>(lower3, below, term);
  }
  v128.store(upperOut, inline.always(totals(upper0, upper1, upper2, upper3)));
  v128.store(lowerOut, inline.always(totals(lower0, lower1, lower2, lower3)));
}

/** The gradient of `combine`'s weights (count × terms): each line of errors times each line of terms. */
export function correlate(out: usize, errors: usize, count: i32, lines: usize, terms: i32): void {
  if (terms < 4) {
    for (let i = 0; i < count * terms; i++)
      set<f32>(out, i, dot<f32>(line(errors, i / terms), line(lines, i % terms), span));
    return;
  }
  // A tile at the edge overlaps its neighbour, and writes the same values again.
  for (let i = 0; i < count; i += 2) {
    const next = min(i + 1, count - 1);
    for (let k = 0; k < terms; k += 4) {
      const first = min(k, terms - 4);
      const upperOut = at<f32>(out, i * terms + first);
      correlateTile(
        upperOut,
        at<f32>(out, next * terms + first),
        line(errors, i),
        line(errors, next),
        line(lines, first),
      );
    }
  }
}

/** Softmax across `count` lines, in place. Shares are at least e⁻³⁰, so that their products do not go subnormal. */
export function normalizeExponentials(lines: usize, count: i32): void {
  const bytes = span << 2;
  const end = line(lines, count);
  const least = constantVector<f32>(-30);
  for (let first = lines; first < lines + bytes; first += 16) {
    let largest = v128.load(first);
    for (let cell = first; cell < end; cell += bytes) largest = f32x4.pmax(largest, v128.load(cell));
    let total = f32x4.splat(0);
    for (let cell = first; cell < end; cell += bytes) {
      const share = inline.always(exp32(f32x4.pmax(f32x4.sub(v128.load(cell), largest), least)));
      v128.store(cell, share);
      total = f32x4.add(total, share);
    }
    for (let cell = first; cell < end; cell += bytes) v128.store(cell, f32x4.div(v128.load(cell), total));
  }
}
