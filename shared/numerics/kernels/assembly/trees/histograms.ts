/** The best threshold of an input, from a histogram of its bins. */
import { largestLane } from '../lib/lanes';
import {
  cellBytes,
  cells,
  columns,
  inputs,
  keepSplit,
  lambda,
  minWeight,
  monotone,
  order,
  rowAt,
  rows,
  splitCut,
  splitInput,
  splitScore,
} from './job';
import { sortValues } from './sort';

/** Histograms filled in one pass over the rows, so that they stay in the first-level cache. */
const CACHE_BYTES = 32_768;

/** u8, row-major. */
let codes: usize = 0;
/** f32: the largest value in each bin, 256 to an input. */
let edges: usize = 0;
/** Bins per input in a histogram; 0 when thresholds are drawn at random instead. */
export let bins: i32 = 0;
/** 256 bits that say which bins hold rows, then the running left sums, then one input's histogram. */
let scratch: usize = 0;

export function setBins(codesAt: usize, edgesAt: usize, count: i32, scratchAt: usize): void {
  codes = codesAt;
  edges = edgesAt;
  bins = count;
  scratch = scratchAt;
}

/**
 * Bins of about equal size that never separate equal values; one for each value if they fit. Returns how many.
 * `ascending` is room for two f32 per row.
 */
export function binInput(input: i32, ascending: usize, limit: i32, codesAt: usize, edgesAt: usize): i32 {
  sortValues(ascending, columns + ((input * rows) << 2), rows);
  const edge = edgesAt + (input << 10);
  let distinct = 1;
  for (let i = 1; i < rows; i++) distinct += i32(load<f32>(ascending + (i << 2)) > load<f32>(ascending + (i << 2) - 4));
  let used = 0;
  let start = 0;
  for (let i = 1; i < rows; i++) {
    const value = load<f32>(ascending + (i << 2) - 4);
    if (value === load<f32>(ascending + (i << 2))) continue;
    if (distinct <= limit - used || (i - start) * (limit - used) >= rows - start) {
      store<f32>(edge + (used++ << 2), value);
      start = i;
    }
    distinct--;
  }
  for (let bin = used; bin < 256; bin++) store<f32>(edge + (bin << 2), Infinity);
  const firstStep = used === 0 ? 0 : 1 << (31 - clz(used));
  for (let row = 0; row < rows; row++) {
    const value = load<f32>(columns + ((input * rows + row) << 2));
    let bin = 0;
    for (let step = firstStep; step > 0; step >>= 1) {
      bin += step & -i32(load<f32>(edge + ((bin + step - 1) << 2)) < value);
    }
    store<u8>(codesAt + row * inputs + input, bin);
  }
  return used + 1;
}

export function addCell(target: usize, source: usize, bytes: i32): void {
  v128.store(target, f64x2.add(v128.load(target), v128.load(source)));
  for (let at = 16; at < bytes; at += 16) {
    v128.store(target + at, f64x2.add(v128.load(target + at), v128.load(source + at)));
  }
}

export function histogramBytes(): i32 {
  return inputs * bins * cellBytes;
}

function addSums(cell: usize, sums: v128): void {
  v128.store(cell, f64x2.add(v128.load(cell), sums));
}

function addRows(histograms: usize, from: i32, to: i32, bytes: i32): void {
  const size = histogramBytes();
  for (let at = 0; at < size; at += 16) v128.store(histograms + at, f64x2.splat(0));
  const step = bins * bytes;
  const width = inputs;
  const block = max(4, (CACHE_BYTES / step) & ~3);
  // One pair of sums at a time, so that the pair stays in a register.
  for (let pair = 0; pair < bytes; pair += 16) {
    for (let first = 0; first < width; first += block) {
      const count = min(block, width - first);
      const sources = cells + pair;
      const blockCodes = codes + first;
      const blockHistograms = histograms + first * step + pair;
      for (let next = order + (from << 2), last = order + (to << 2); next < last; next += 4) {
        const row = load<i32>(next);
        const sums = v128.load(sources + row * bytes);
        let histogram = blockHistograms;
        let code = blockCodes + row * width;
        const end = code + count;
        for (; code + 4 <= end; code += 4, histogram += 4 * step) {
          addSums(histogram + i32(load<u8>(code)) * bytes, sums);
          addSums(histogram + step + i32(load<u8>(code, 1)) * bytes, sums);
          addSums(histogram + 2 * step + i32(load<u8>(code, 2)) * bytes, sums);
          addSums(histogram + 3 * step + i32(load<u8>(code, 3)) * bytes, sums);
        }
        for (; code < end; code++, histogram += step) addSums(histogram + i32(load<u8>(code)) * bytes, sums);
      }
    }
  }
}

/** Every input's histogram at once, for nodes with more rows than bins. */
export function fillHistograms(histograms: usize, from: i32, to: i32): void {
  // With one output, the compiler is given the size of a cell as a constant.
  if (cellBytes === 16) inline.always(addRows(histograms, from, to, 16));
  else addRows(histograms, from, to, cellBytes);
}

export function subtractHistograms(parent: usize, child: usize): void {
  for (let at = 0, size = histogramBytes(); at < size; at += 16) {
    v128.store(parent + at, f64x2.sub(v128.load(parent + at), v128.load(child + at)));
  }
}

/** The gain when both sides' values must rise from left to right within [low, high]. */
function monotoneScore(g: v128, h: v128, low: f64, high: f64): f64 {
  const value = f64x2.pmin(f64x2.pmax(f64x2.div(g, h), f64x2.splat(low)), f64x2.splat(high));
  if (f64x2.extract_lane(value, 0) > f64x2.extract_lane(value, 1)) return -Infinity;
  const sides = f64x2.mul(value, f64x2.sub(f64x2.add(g, g), f64x2.mul(value, h)));
  return f64x2.extract_lane(sides, 0) + f64x2.extract_lane(sides, 1);
}

/** Tries a cut after each marked bin. `histogram` is emptied on the way if `clear` is set. */
function scan(input: i32, histogram: usize, total: usize, low: f64, high: f64, clear: bool, bytes: i32): void {
  const leftSums = scratch + 32;
  const zero = f64x2.splat(0);
  const all = v128.load(total);
  const penalty = f64x2.splat(lambda);
  const least = f64x2.splat(minWeight);
  for (let at = 16; at < bytes; at += 16) v128.store(leftSums + at, zero);
  let left = zero;
  let best = splitScore;
  let bestBin = -1;
  for (let first = 0; first < bins; first += 64) {
    let marked = clear ? load<u64>(scratch + (first >> 3)) : u64.MAX_VALUE >> u64(max(0, first + 64 - bins));
    for (; marked !== 0; marked &= marked - 1) {
      const bin = first + i32(ctz(marked));
      const cell = histogram + bin * bytes;
      left = f64x2.add(left, v128.load(cell));
      if (clear) v128.store(cell, zero);
      // From here on, lane 0 is the left side and lane 1 the right.
      const right = f64x2.sub(all, left);
      const weight = v128.shuffle<f64>(left, right, 0, 2);
      const g = v128.shuffle<f64>(left, right, 1, 3);
      let squares = f64x2.mul(g, g);
      for (let at = 16; at < bytes; at += 16) {
        const more = f64x2.add(v128.load(leftSums + at), v128.load(cell + at));
        v128.store(leftSums + at, more);
        if (clear) v128.store(cell + at, zero);
        const rest = f64x2.sub(v128.load(total + at), more);
        const even = v128.shuffle<f64>(more, rest, 0, 2);
        const odd = v128.shuffle<f64>(more, rest, 1, 3);
        squares = f64x2.add(squares, f64x2.add(f64x2.mul(even, even), f64x2.mul(odd, odd)));
      }
      const h = f64x2.add(weight, penalty);
      // A side that is too light becomes NaN, which never compares as better.
      const sides = v128.or(f64x2.div(squares, h), f64x2.lt(weight, least));
      let score = f64x2.extract_lane(sides, 0) + f64x2.extract_lane(sides, 1);
      if (!(score > best)) continue;
      if (monotone) score = inline.always(monotoneScore(g, h, low, high));
      if (score > best) {
        best = score;
        bestBin = bin;
      }
    }
  }
  if (bestBin >= 0) keepSplit(best, input, load<f32>(edges + (input << 10) + (bestBin << 2)));
}

export function trySplitsFromHistograms(input: i32, histograms: usize, total: usize, low: f64, high: f64): void {
  const histogram = histograms + input * bins * cellBytes;
  if (cellBytes === 16) inline.always(scan(input, histogram, total, low, high, false, 16));
  else scan(input, histogram, total, low, high, false, cellBytes);
}

/** For small nodes: visits only the bins that hold rows. Returns whether the input varies among them. */
export function trySplitsFromRows(input: i32, from: i32, to: i32, total: usize, low: f64, high: f64): bool {
  const bytes = cellBytes;
  const marks = scratch;
  const histogram = marks + 32 + bytes;
  const column = codes + input;
  const width = inputs;
  v128.store(marks, i32x4.splat(0));
  v128.store(marks, i32x4.splat(0), 16);
  const firstBin = i32(load<u8>(column + inline.always(rowAt(from)) * width));
  let varies = 0;
  for (let position = from; position < to; position++) {
    const row = inline.always(rowAt(position));
    const bin = i32(load<u8>(column + row * width));
    inline.always(addCell(histogram + bin * bytes, cells + row * bytes, bytes));
    const word = marks + ((bin >> 6) << 3);
    store<u64>(word, load<u64>(word) | (u64(1) << u64(bin)));
    varies |= bin ^ firstBin;
  }
  inline.always(scan(input, histogram, total, low, high, true, bytes));
  return varies !== 0;
}

/** The largest of `sign` times the split input's value, among these rows. */
function extreme(from: i32, to: i32, sign: f32): f32 {
  const column = columns + ((splitInput * rows) << 2);
  const signs = f32x4.splat(sign);
  const last = order + ((to - 1) << 2);
  let largest = f32x4.splat(-Infinity);
  let next = order + (from << 2);
  for (; next + 12 <= last; next += 16) {
    let values = v128.load32_zero(column + (load<i32>(next) << 2));
    values = v128.load32_lane(column + (load<i32>(next, 4) << 2), values, 1);
    values = v128.load32_lane(column + (load<i32>(next, 8) << 2), values, 2);
    values = v128.load32_lane(column + (load<i32>(next, 12) << 2), values, 3);
    largest = f32x4.pmax(largest, f32x4.mul(signs, values));
  }
  for (; next <= last; next += 4) {
    largest = f32x4.pmax(largest, f32x4.mul(signs, v128.load32_splat(column + (load<i32>(next) << 2))));
  }
  return inline.always(largestLane(largest));
}

/** The cut halfway between the two sides of a partition, so that unseen values go to the nearer side. */
export function centredCut(from: i32, middle: i32, to: i32): f32 {
  const above = -extreme(middle, to, -1);
  const halfway = (extreme(from, middle, 1) + above) / 2;
  return halfway < above ? halfway : splitCut;
}
