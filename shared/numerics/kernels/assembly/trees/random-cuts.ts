/** One threshold per input, uniform over the node's range (Geurts, Ernst and Wehenkel), eight inputs at a time. */

import { indexWith, largestLane } from '../lib/lanes';
import {
  cellBytes,
  cells,
  inputs,
  keepSplit,
  lambda,
  minWeight,
  monotone,
  outputs,
  randomBits,
  rowAt,
  splitScore,
  stride,
  tries,
  x,
} from './job';

/** Per row of the node: its address in x, then H and each G as f32. */
let entries: usize = 0;
/** f32 per input. */
let cuts: usize = 0;
/** A multiplier for each lane, so that one random number gives four, then one that mixes them. */
const MULTIPLIERS = memory.data<u32>([0x2c1b3c6d, 0x297a2d39, 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35]);

export function setRandomCuts(entriesAt: usize, cutsAt: usize): void {
  entries = entriesAt;
  cuts = cutsAt;
}

function gather(from: i32, to: i32): usize {
  const rowBytes = stride << 2;
  const bytes = cellBytes;
  const entryBytes = (outputs + 2) << 2;
  let end = entries;
  for (let position = from; position < to; position++, end += entryBytes) {
    const row = inline.always(rowAt(position));
    const cell = cells + row * bytes;
    store<usize>(end, x + row * rowBytes);
    v128.store64_lane(end, f32x4.demote_f64x2_zero(v128.load(cell)), 0, 4);
    // The last pair may spill one value into the next entry, which is written later.
    for (let at = 16; at < bytes; at += 16) {
      v128.store64_lane(end + (at >> 1), f32x4.demote_f64x2_zero(v128.load(cell + at)), 0, 4);
    }
  }
  return end;
}

/** 32 random bits in each lane. The top 16 place a cut, the next 8 say if it is tried, and the last 8 break ties. */
function randomLanes(): v128 {
  const spread = i32x4.mul(i32x4.splat(inline.always(randomBits())), v128.load(MULTIPLIERS));
  const mixed = i32x4.mul(v128.xor(spread, i32x4.shr_u(spread, 15)), v128.load32_splat(MULTIPLIERS, 16));
  return v128.xor(mixed, i32x4.shr_u(mixed, 16));
}

function cutBetween(least: v128, most: v128, bits: v128): v128 {
  const share = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 16)), f32x4.splat(1.0 / 65536));
  return f32x4.add(least, f32x4.mul(share, f32x4.sub(most, least)));
}

function within(values: v128, low: f64, high: f64): v128 {
  return f32x4.pmin(f32x4.pmax(values, f32x4.splat(f32(low))), f32x4.splat(f32(high)));
}

/** 2Gw − Hw², which is G² / H unless a bound has moved w. */
function gain(value: v128, g: v128, h: v128): v128 {
  return f32x4.mul(value, f32x4.sub(f32x4.add(g, g), f32x4.mul(value, h)));
}

/** One output's part of four cuts' scores; NaN for a cut that the limits forbid. */
function scoreOf(leftWeight: v128, leftG: v128, allH: v128, allG: v128, low: f64, high: f64): v128 {
  const rightWeight = f32x4.sub(allH, leftWeight);
  const rightG = f32x4.sub(allG, leftG);
  const light = f32x4.lt(f32x4.pmin(leftWeight, rightWeight), f32x4.splat(f32(minWeight)));
  const leftH = f32x4.add(leftWeight, f32x4.splat(f32(lambda)));
  const rightH = f32x4.add(rightWeight, f32x4.splat(f32(lambda)));
  let left = f32x4.div(leftG, leftH);
  let right = f32x4.div(rightG, rightH);
  if (!monotone) return v128.or(light, f32x4.add(f32x4.mul(left, leftG), f32x4.mul(right, rightG)));
  left = inline.always(within(left, low, high));
  right = inline.always(within(right, low, high));
  const score = f32x4.add(inline.always(gain(left, leftG, leftH)), inline.always(gain(right, rightG, rightH)));
  return v128.or(v128.or(light, f32x4.gt(left, right)), score);
}

/** A cut's sort key: 0 if it gains nothing. An input that was not sampled ranks below every sampled one. */
function rank(score: v128, unsplit: v128, parts: v128, bits: v128, chance: v128): v128 {
  const gained = f32x4.sub(score, unsplit);
  const untried = i32x4.ge_s(i32x4.shr_u(i32x4.shl(bits, 16), 24), chance);
  const halvings = i32x4.shl(untried, 28);
  const key = v128.xor(i32x4.add(gained, halvings), i32x4.shr_u(i32x4.shl(bits, 24), 24));
  return v128.and(key, v128.and(parts, f32x4.gt(gained, f32x4.splat(1e-20))));
}

/** Keeps the best drawn cut, if any beats `splitScore`. */
export function tryRandomCuts(from: i32, to: i32, total: usize, low: f64, high: f64): void {
  const entryBytes = (outputs + 2) << 2;
  const first = entries;
  const end = inline.always(gather(from, to));
  const allH = f32x4.splat(f32(load<f64>(total)));
  // Raised by more than the rounding, so that a node of equal targets does not seem to gain from a split.
  const unsplit = f32x4.splat(f32(splitScore + abs(splitScore) * (2e-6 + 1e-7 * sqrt(f64(to - from)))));
  const chance = i32x4.splat(max(1, (tries << 8) / inputs));
  const zero = f32x4.splat(0);
  let best = zero;
  let where = zero;
  for (let lanes = 0; lanes < stride << 2; lanes += 32) {
    let leastA = v128.load(load<usize>(first) + lanes);
    let leastB = v128.load(load<usize>(first) + lanes, 16);
    let mostA = leastA;
    let mostB = leastB;
    for (let entry = first + entryBytes; entry < end; entry += entryBytes) {
      const a = v128.load(load<usize>(entry) + lanes);
      const b = v128.load(load<usize>(entry) + lanes, 16);
      leastA = f32x4.pmin(leastA, a);
      leastB = f32x4.pmin(leastB, b);
      mostA = f32x4.pmax(mostA, a);
      mostB = f32x4.pmax(mostB, b);
    }
    const bitsA = inline.always(randomLanes());
    const bitsB = inline.always(randomLanes());
    const cutA = inline.always(cutBetween(leastA, mostA, bitsA));
    const cutB = inline.always(cutBetween(leastB, mostB, bitsB));
    v128.store(cuts + lanes, cutA);
    v128.store(cuts + lanes, cutB, 16);
    let scoreA = zero;
    let scoreB = zero;
    for (let output = 0; output < outputs; output++) {
      let hA = zero;
      let hB = zero;
      let gA = zero;
      let gB = zero;
      for (let entry = first; entry < end; entry += entryBytes) {
        const row = load<usize>(entry) + lanes;
        const leftA = f32x4.le(v128.load(row), cutA);
        const leftB = f32x4.le(v128.load(row, 16), cutB);
        const h = v128.load32_splat(entry, 4);
        const g = v128.load32_splat(entry + (output << 2), 8);
        hA = f32x4.add(hA, v128.and(leftA, h));
        hB = f32x4.add(hB, v128.and(leftB, h));
        gA = f32x4.add(gA, v128.and(leftA, g));
        gB = f32x4.add(gB, v128.and(leftB, g));
      }
      const allG = f32x4.splat(f32(load<f64>(total + (output << 3), 8)));
      scoreA = f32x4.add(scoreA, inline.always(scoreOf(hA, gA, allH, allG, low, high)));
      scoreB = f32x4.add(scoreB, inline.always(scoreOf(hB, gB, allH, allG, low, high)));
    }
    const rankA = inline.always(rank(scoreA, unsplit, f32x4.lt(cutA, mostA), bitsA, chance));
    const rankB = inline.always(rank(scoreB, unsplit, f32x4.lt(cutB, mostB), bitsB, chance));
    const offsets = i32x4.sub(i32x4.splat(lanes), i32x4.shl(f32x4.gt(rankB, rankA), 4));
    const better = f32x4.pmax(rankA, rankB);
    where = v128.bitselect(offsets, where, f32x4.gt(better, best));
    best = f32x4.pmax(best, better);
  }
  const top = inline.always(largestLane(best));
  const input = inline.always(indexWith(top, best, where));
  if (top > 0) keepSplit(splitScore, input, load<f32>(cuts + (input << 2)));
}
