/**
 * Sequential minimal optimization, choosing pairs by second-order gain (Fan, Chen and Lin), of
 *
 *   ½ βᵀKβ − yᵀβ + ε‖β‖₁   subject to   Σβ = 0,  low ≤ β ≤ high.
 *
 * Regression has bounds ±C. Classification has y = ±1, ε = 0, and bounds [0, C] or [−C, 0]. A point with bounds
 * [0, 0] takes no part, yet its residual y − Kβ is kept up to date, which is all that cross-validation needs.
 */
import { constantVector } from '../lib/constant';
import { indexWith, largestLane } from '../lib/lanes';
import { at, get, set } from '../lib/vector';
import { kernelRow } from './svm-rows';

/** f64 per point. */
let weights: usize = 0;
let lows: usize = 0;
let highs: usize = 0;
/** f32 per point. */
let targets: usize = 0;
let residuals: usize = 0;
/** Added to a residual, these give the gain from raising or lowering its weight; infinite at a bound. */
let upOffsets: usize = 0;
let downOffsets: usize = 0;
/** i32 per point. */
let folds: usize = 0;
/** The range of points being solved, in multiples of 8. */
let first: i32 = 0;
let end: i32 = 0;
let epsilon: f32 = 0;

/** The point whose weight gains most from rising, and that gain. */
let upIndex: i32 = 0;
let maxUpGain: f32 = 0;
/** The least gain among weights that can fall. At the optimum it is no less than `maxUpGain`. */
let minDownGain: f32 = 0;

/** `room` holds 36 bytes for each of `count` points, and starts with the weights. */
export function setArrays(targetsAt: usize, foldsAt: usize, room: usize, count: i32): void {
  targets = targetsAt;
  folds = foldsAt;
  weights = room;
  lows = at<f64>(weights, count);
  highs = at<f64>(lows, count);
  residuals = at<f64>(highs, count);
  upOffsets = at<f32>(residuals, count);
  downOffsets = at<f32>(upOffsets, count);
}

/** Starts from zero weights and C = 1, on the points `from` up to `to` that are not in the `heldOutFold` fold. */
export function begin(from: i32, to: i32, heldOutFold: i32, regression: bool, tube: f32): void {
  first = from & ~7;
  end = (to + 7) & ~7;
  epsilon = tube;
  for (let i = first; i < end; i++) {
    const target = get<f32>(targets, i);
    const active = i >= from && i < to && get<i32>(folds, i) !== heldOutFold;
    set<f64>(weights, i, 0);
    set<f64>(lows, i, active && (regression || target < 0) ? -1 : 0);
    set<f64>(highs, i, active && (regression || target > 0) ? 1 : 0);
    set<f32>(residuals, i, target);
  }
}

function setWeight(i: i32, weight: f64): void {
  set<f64>(weights, i, weight);
  set<f32>(upOffsets, i, weight >= get<f64>(highs, i) ? -Infinity : weight < 0 ? epsilon : -epsilon);
  set<f32>(downOffsets, i, weight <= get<f64>(lows, i) ? Infinity : weight > 0 ? -epsilon : epsilon);
}

/** Takes step · (up − down) from the residuals, and finds the next `upIndex` in the same pass. */
function updateResiduals(up: usize, down: usize, step: f32): void {
  const factor = f32x4.splat(step);
  const left = residuals;
  const extra = upOffsets;
  let best = f32x4.splat(-Infinity);
  let offsets = i32x4.splat(first << 2);
  let where = offsets;
  const advance = constantVector<i32>(16);
  for (let offset = first << 2, last = end << 2; offset < last; offset += 16) {
    const change = f32x4.mul(factor, f32x4.sub(v128.load(up + offset), v128.load(down + offset)));
    const residual = f32x4.sub(v128.load(left + offset), change);
    v128.store(left + offset, residual);
    const gain = f32x4.add(residual, v128.load(extra + offset));
    // Offsets only grow, so a maximum selects the latest improvement.
    where = i32x4.max_s(where, v128.and(offsets, f32x4.gt(gain, best)));
    best = f32x4.pmax(best, gain);
    offsets = i32x4.add(offsets, advance);
  }
  maxUpGain = inline.always(largestLane(best));
  upIndex = inline.always(indexWith(maxUpGain, best, where));
}

/** Half the objective's curvature along a pair is 1 − K, which is 0 for duplicate points. */
const MIN_CURVATURE: f32 = 2.5e-7;

/** The point that gains most by falling as `upIndex`, whose kernel row this is, rises. */
function chooseDownIndex(row: usize): i32 {
  const top = f32x4.splat(maxUpGain);
  const left = residuals;
  const extra = downOffsets;
  const one = constantVector<f32>(1 + MIN_CURVATURE);
  let widest = f32x4.splat(-Infinity);
  let best = f32x4.splat(0);
  let offsets = i32x4.splat(first << 2);
  let where = offsets;
  const advance = constantVector<i32>(16);
  for (let offset = first << 2, last = end << 2; offset < last; offset += 16) {
    const gap = f32x4.sub(top, f32x4.add(v128.load(left + offset), v128.load(extra + offset)));
    widest = f32x4.pmax(widest, gap);
    const gain = f32x4.div(f32x4.mul(gap, f32x4.abs(gap)), f32x4.sub(one, v128.load(row + offset)));
    where = i32x4.max_s(where, v128.and(offsets, f32x4.gt(gain, best)));
    best = f32x4.pmax(best, gain);
    offsets = i32x4.add(offsets, advance);
  }
  minDownGain = maxUpGain - inline.always(largestLane(widest));
  return inline.always(indexWith(inline.always(largestLane(best)), best, where));
}

/** Moves weight from j to `upIndex`, as far as the optimum, a bound, or the kink at zero. */
function updatePair(j: i32, up: usize): void {
  const i = upIndex;
  const rising = get<f64>(weights, i);
  const falling = get<f64>(weights, j);
  const ceiling = rising < 0 ? 0 : get<f64>(highs, i);
  const floor = falling > 0 ? 0 : get<f64>(lows, j);
  const gap = maxUpGain - (get<f32>(residuals, j) + get<f32>(downOffsets, j));
  const free = f64(gap / (2 * (1 + MIN_CURVATURE - get<f32>(up, j))));
  const step = min(free, min(ceiling - rising, falling - floor));
  inline.always(setWeight(i, step === ceiling - rising ? ceiling : rising + step));
  inline.always(setWeight(j, step === falling - floor ? floor : falling - step));
  updateResiduals(up, inline.always(kernelRow(j, up)), f32(step));
}

/** Goes on from the weights and residuals as they stand. Returns whether `steps` steps reached the tolerance. */
export function optimize(tolerance: f32, steps: i32): bool {
  updateResiduals(residuals, residuals, 0);
  for (let step = 0; step < steps; step++) {
    if (maxUpGain === -Infinity) return true;
    const row = inline.always(kernelRow(upIndex, 0));
    const downIndex = chooseDownIndex(row);
    if (!(maxUpGain - minDownGain >= tolerance)) return true;
    updatePair(downIndex, row);
  }
  return false;
}

/** The mean over weights strictly between their bounds or, with none, the middle of the range that is optimal. */
export function intercept(): f64 {
  let total: f64 = 0;
  let free = 0;
  let least: f64 = -Infinity;
  let most: f64 = Infinity;
  for (let i = first; i < end; i++) {
    const rise = f64(get<f32>(residuals, i) + get<f32>(upOffsets, i));
    const fall = f64(get<f32>(residuals, i) + get<f32>(downOffsets, i));
    least = max(least, rise);
    most = min(most, fall);
    if (rise === fall) {
      total += rise;
      free++;
    }
  }
  if (free > 0) return total / free;
  if (least === -Infinity) return most === Infinity ? 0 : most;
  return most === Infinity ? least : (least + most) / 2;
}

/** Multiplies the bounds and the weights by `factor`, so that a weight at its bound stays there. */
export function scaleBounds(factor: f64): void {
  for (let i = first; i < end; i++) {
    set<f64>(lows, i, get<f64>(lows, i) * factor);
    set<f64>(highs, i, get<f64>(highs, i) * factor);
    inline.always(setWeight(i, get<f64>(weights, i) * factor));
    const target = get<f32>(targets, i);
    set<f32>(residuals, i, target - f32(factor) * (target - get<f32>(residuals, i)));
  }
}

/** Writes the decision value of each point of the `heldOutFold` fold to its place in `out`, which is f64. */
export function writeHeldOut(out: usize, heldOutFold: i32): void {
  const offset = intercept();
  for (let i = first; i < end; i++) {
    if (get<i32>(folds, i) === heldOutFold)
      set<f64>(out, i, f64(get<f32>(targets, i) - get<f32>(residuals, i)) + offset);
  }
}
