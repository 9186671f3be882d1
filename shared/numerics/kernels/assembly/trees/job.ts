/**
 * What the tree builder works on. Each row carries a weight H and one value G per output: a count
 * and the count times the target in a forest, the Hessian and minus the gradient in boosting. A
 * node predicts G / (H + λ), and a split maximizes Σ G² / (H + λ) over its two sides, which is
 * variance reduction, Gini impurity and XGBoost's gain (Chen and Guestrin, Eq. 7) in turn.
 */

import { transpose } from '../lib/vector';

/** f32, row-major, each row padded to `stride` values. */
export let x: usize = 0;
/** f32: the same values input by input, which is quicker to read for one input. */
export let columns: usize = 0;
export let rows: i32 = 0;
export let inputs: i32 = 0;
export let stride: i32 = 0;
export let outputs: i32 = 0;
/** f64 per row: H, then each G, padded to `cellBytes`. Histogram cells and node sums look the same. */
export let cells: usize = 0;
export let cellBytes: i32 = 0;
/** i32: the rows of the tree being grown. A node owns a run of them. */
export let order: usize = 0;

export let maxDepth: i32 = 0;
export let minWeight: f64 = 0;
export let lambda: f64 = 0;
export let rate: f64 = 0;
/** How many inputs each node tries. */
export let tries: i32 = 0;
export let monotone: bool = false;

export function setRows(
  xAt: usize,
  columnsAt: usize,
  rowCount: i32,
  inputCount: i32,
  outputCount: i32,
  cellsAt: usize,
  orderAt: usize,
): void {
  x = xAt;
  rows = rowCount;
  inputs = inputCount;
  stride = (inputCount + 7) & ~7;
  outputs = outputCount;
  cells = cellsAt;
  cellBytes = ((outputCount + 2) & ~1) << 3;
  order = orderAt;
  columns = columnsAt;
  transpose<f32>(columns, rows, x, stride, rows, inputs);
}

export function setParameters(depth: i32, weight: f64, l2: f64, shrink: f64, tried: i32, increasing: bool): void {
  maxDepth = depth;
  minWeight = weight;
  lambda = l2;
  rate = shrink;
  tries = tried;
  monotone = increasing;
}

export function rowAt(position: i32): i32 {
  return load<i32>(order + (position << 2));
}

/** The best split found so far for the current node: rows with x[input] ≤ cut go left. */
export let splitScore: f64 = 0;
export let splitInput: i32 = 0;
export let splitCut: f32 = 0;

export function keepSplit(score: f64, input: i32, cut: f32): void {
  splitScore = score;
  splitInput = input;
  splitCut = cut;
}

let state: u32 = 0;

export function reseed(seed: u32): void {
  state = seed;
}

/** A Weyl sequence through MurmurHash3's finalizer. */
export function randomBits(): u32 {
  state += 0x9e3779b9;
  let bits = (state ^ (state >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

export function randomBelow(count: i32): i32 {
  return i32((u64(inline.always(randomBits())) * u64(count)) >> 32);
}
