/**
 * Exact nearest neighbours. Distances between coordinates rounded to 16-bit integers, which take a quarter of the
 * time, rule out most points. The rest are measured in f32.
 */
import { at, get, set } from '../lib/vector';

/** Points in a panel, which holds four vectors for each pair of inputs. */
const PANEL = 16;
const FAR = i32.MAX_VALUE;
const BISECTIONS = 8;

/** f32: a run of `stride` values for each input. */
let points: usize = 0;
let count: i32 = 0;
let stride: i32 = 0;
let inputs: i32 = 0;
/** i16: the rounded points. */
let panels: usize = 0;
/** i32 per point: its rounded squared length, then its rounded squared distance less the query's squared length. */
let lengths: usize = 0;
let rough: usize = 0;
/** A coordinate is multiplied by `scale` before it is rounded. A query's must then be within ±`reach`. */
let scale: f32 = 0;
let reach: f32 = 0;

function padded(): i32 {
  return (count + PANEL - 1) & -PANEL;
}

function pairs(): i32 {
  return (inputs + 1) >> 1;
}

/** `room` is zeroed, and holds `pairs` + 2 words for each point of whole panels. */
export function indexPoints(pointsAt: usize, pointCount: i32, pointStride: i32, inputCount: i32, room: usize): void {
  points = pointsAt;
  count = pointCount;
  stride = pointStride;
  inputs = inputCount;
  lengths = room;
  rough = at<i32>(lengths, padded());
  panels = at<i32>(rough, padded());
  let largest: f32 = 1e-10;
  for (let i = 0; i < stride * inputs; i++) if (abs(get<f32>(points, i)) > largest) largest = abs(get<f32>(points, i));
  // No squared distance then reaches 2³⁰.
  reach = min<f32>(16000, 21000 / sqrt<f32>(f32(inputs)));
  scale = reach / (2 * largest);
  for (let j = 0; j < inputs; j++) {
    for (let i = 0; i < count; i++) {
      const value = i32(nearest<f32>(scale * get<f32>(points, j * stride + i)));
      set<i16>(panels, 2 * ((i & -PANEL) * pairs() + (j >> 1) * PANEL + (i % PANEL)) + (j & 1), i16(value));
      set<i32>(lengths, i, get<i32>(lengths, i) + value * value);
    }
  }
  for (let i = count; i < padded(); i++) set<i32>(lengths, i, FAR);
}

function keepLeast(cell: usize, values: v128): void {
  v128.store(cell, i32x4.min_s(v128.load(cell), values));
}

/** Fills `rough`, and each of the `groups` minima over every groups-th point. `query` is −2 times the rounded query. */
function measureRoughly(query: usize, minima: usize, groups: i32): void {
  for (let g = 0; g < groups; g += 4) v128.store(at<i32>(minima, g), i32x4.splat(FAR));
  const end = at<i32>(query, pairs());
  const bytes = padded() << 2;
  const starts = lengths;
  const out = rough;
  let panel = panels;
  for (let offset = 0; offset < bytes; offset += 4 * PANEL) {
    let a = v128.load(starts + offset);
    let b = v128.load(starts + offset, 16);
    let c = v128.load(starts + offset, 32);
    let d = v128.load(starts + offset, 48);
    for (let pair = query; pair < end; pair += 4, panel += 64) {
      const values = v128.load32_splat(pair);
      a = i32x4.add(a, i32x4.dot_i16x8_s(values, v128.load(panel)));
      b = i32x4.add(b, i32x4.dot_i16x8_s(values, v128.load(panel, 16)));
      c = i32x4.add(c, i32x4.dot_i16x8_s(values, v128.load(panel, 32)));
      d = i32x4.add(d, i32x4.dot_i16x8_s(values, v128.load(panel, 48)));
    }
    v128.store(out + offset, a);
    v128.store(out + offset, b, 16);
    v128.store(out + offset, c, 32);
    v128.store(out + offset, d, 48);
    const group = minima + (offset & ((groups << 2) - 1));
    keepLeast(group, a);
    keepLeast(group + 16, b);
    keepLeast(group + 32, c);
    keepLeast(group + 48, d);
  }
}

/** A value that at least k of the minima do not exceed, close to the least such value. */
function boundOnKth(minima: usize, groups: i32, k: i32): i32 {
  let low = FAR;
  let high = -FAR;
  for (let g = 0; g < groups; g++) {
    low = min(low, get<i32>(minima, g));
    if (g < count) high = max(high, get<i32>(minima, g));
  }
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = low + ((high - low) >>> 1);
    const limit = i32x4.splat(middle);
    let above = 0;
    for (let g = 0; g < groups; g += 4)
      above += popcnt(i32x4.bitmask(i32x4.gt_s(v128.load(at<i32>(minima, g)), limit)));
    const enough = groups - above >= k;
    high = select(middle, high, enough);
    low = select(low, middle, enough);
  }
  return high;
}

/** The largest value in `rough` that one of the row's k nearest points can have. */
function cutoffFor(row: usize, k: i32, minima: usize, groups: i32): i32 {
  const query = at<i32>(minima, groups);
  let length = 0;
  let inReach = true;
  for (let j = 0; j < inputs; j++) {
    const scaled = scale * get<f32>(row, j);
    const value = abs(scaled) <= reach ? i32(nearest<f32>(scaled)) : 0;
    if (!(abs(scaled) <= reach)) inReach = false;
    set<i16>(query, j, i16(-2 * value));
    length += value * value;
  }
  measureRoughly(query, minima, groups);
  if (!inReach) return FAR - 1;
  // Rounding moves a distance by at most √inputs, once for the kth point and once for any rival.
  const kth = sqrt(f64(boundOnKth(minima, groups, k)) + length);
  const radius = 1.001 * kth + 2.01 * sqrt(f64(inputs));
  return i32(min(radius * radius - length + 1, f64(FAR - 1)));
}

/** Puts a point in an ascending list of k, after its equals, and drops the last. */
function insert(positions: usize, squares: usize, k: i32, position: i32, square: f32): void {
  let place = k - 1;
  for (; place > 0 && get<f32>(squares, place - 1) > square; place--) {
    set<f32>(squares, place, get<f32>(squares, place - 1));
    set<i32>(positions, place, get<i32>(positions, place - 1));
  }
  set<f32>(squares, place, square);
  set<i32>(positions, place, position);
}

function squaredDistance(row: usize, point: i32): f32 {
  const step = usize(stride) << 2;
  let total: f32 = 0;
  for (let cell = at<f32>(points, point), end = at<f32>(row, inputs); row < end; row += 4, cell += step) {
    const gap = load<f32>(row) - load<f32>(cell);
    total += gap * gap;
  }
  return total;
}

/** One bit for each of a panel's values that is at most the cutoff. */
function withinCutoff(values: usize, cutoff: v128): i32 {
  const first = i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(values), cutoff), i32x4.gt_s(v128.load(values, 16), cutoff));
  const last = i16x8.narrow_i32x4_s(
    i32x4.gt_s(v128.load(values, 32), cutoff),
    i32x4.gt_s(v128.load(values, 48), cutoff),
  );
  return i8x16.bitmask(i8x16.narrow_i16x8_s(first, last)) ^ 0xffff;
}

/**
 * For each row of x, its k nearest points and their squared distances, nearest first. `groups` is a power of two, at
 * least 16 and at least k. `scratch` is zeroed, and holds a word for each group and each input.
 */
export function findNearest(
  positions: usize,
  squares: usize,
  k: i32,
  x: usize,
  rows: i32,
  groups: i32,
  scratch: usize,
): void {
  for (let i = 0; i < rows; i++, positions += k << 2, squares += k << 2, x += inputs << 2) {
    const cutoff = i32x4.splat(cutoffFor(x, k, scratch, groups));
    for (let place = 0; place < k; place++) set<f32>(squares, place, Infinity);
    for (let first = 0, end = count; first < end; first += PANEL) {
      for (let near = inline.always(withinCutoff(at<i32>(rough, first), cutoff)); near !== 0; near &= near - 1) {
        const square = inline.always(squaredDistance(x, first + ctz(near)));
        if (square < get<f32>(squares, k - 1)) inline.always(insert(positions, squares, k, first + ctz(near), square));
      }
    }
  }
}
