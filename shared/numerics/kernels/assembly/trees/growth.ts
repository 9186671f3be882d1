/**
 * Grows one tree, depth first. A node is stored as: the byte offset of its input in a row of x,
 * its cut, the bytes from it to its left child (the right child follows that), and an f32 per
 * output. A leaf has an infinite cut and jumps to itself.
 */

import { copy } from '../lib/vector';
import {
  bins,
  centredCut,
  fillHistograms,
  histogramBytes,
  subtractHistograms,
  trySplitsFromHistograms,
  trySplitsFromRows,
} from './histograms';
import {
  cellBytes,
  cells,
  columns,
  inputs,
  keepSplit,
  lambda,
  maxDepth,
  minWeight,
  monotone,
  order,
  outputs,
  randomBelow,
  rate,
  reseed,
  rowAt,
  rows,
  splitCut,
  splitInput,
  tries,
} from './job';
import { tryRandomCuts } from './random-cuts';

/** A cell per node. */
let sums: usize = 0;
/** i32, as long as the rows or the inputs. */
let spare: usize = 0;
/** Room for log₂(rows) + 2 sets of histograms; 0 to do without them. */
let histogramStack: usize = 0;
let root: usize = 0;
let nodeCount = 0;
let treeSeed: u32 = 0;

export function setGrowth(sumsAt: usize, spareAt: usize, histogramsAt: usize): void {
  sums = sumsAt;
  spare = spareAt;
  histogramStack = histogramsAt;
}

function nodeAt(node: i32): usize {
  return root + ((node * (outputs + 3)) << 2);
}

function valueFor(node: i32, output: i32, low: f64, high: f64): f64 {
  const total = sums + node * cellBytes;
  const value = load<f64>(total + (output << 3), 8) / (load<f64>(total) + lambda);
  return value < low ? low : value > high ? high : value;
}

function addLeaf(from: i32, to: i32, low: f64, high: f64): i32 {
  const node = nodeCount++;
  const bytes = cellBytes;
  for (let pair = 0; pair < bytes; pair += 16) {
    let total = f64x2.splat(0);
    for (let position = from; position < to; position++) {
      total = f64x2.add(total, v128.load(cells + inline.always(rowAt(position)) * bytes + pair));
    }
    v128.store(sums + node * bytes + pair, total);
  }
  const at = inline.always(nodeAt(node));
  store<i32>(at, 0);
  store<f32>(at, Infinity, 4);
  store<i32>(at, 0, 8);
  for (let k = 0; k < outputs; k++)
    store<f32>(at + (k << 2), f32(rate * inline.always(valueFor(node, k, low, high))), 12);
  return node;
}

/** Keeps the rows' order on both sides, so that they are read in the order they lie in memory. */
function partition(from: i32, to: i32): i32 {
  const column = columns + ((splitInput * rows) << 2);
  const cut = splitCut;
  let left = order + (from << 2);
  let right = spare;
  for (let next = left, end = order + (to << 2); next < end; next += 4) {
    const row = load<i32>(next);
    const step = i32(load<f32>(column + (row << 2)) > cut) << 2;
    store<i32>(left, row);
    store<i32>(right, row);
    left += 4 - step;
    right += step;
  }
  inline.always(copy<i32>(left, spare, i32((right - spare) >> 2)));
  return i32((left - order) >> 2);
}

/** Leaves the best split in `splitInput` and `splitCut`; the input is −1 if none gains anything. */
function chooseSplit(node: i32, from: i32, to: i32, histograms: usize, low: f64, high: f64): void {
  const total = sums + node * cellBytes;
  let unsplit: f64 = 0;
  for (let k = 0; k < outputs; k++) {
    const value = inline.always(valueFor(node, k, low, high));
    unsplit += value * (2 * load<f64>(total + (k << 3), 8) - value * (load<f64>(total) + lambda));
  }
  keepSplit(unsplit + 1e-10 * (1 + abs(unsplit)), -1, 0);
  // Seeded by the node's place alone, so that a shallow tree is the top of a deep one.
  reseed(treeSeed ^ (from * 0x2c1b3c6d + to * 0x297a2d39));
  if (bins === 0) tryRandomCuts(from, to, total, low, high);
  else tryBestCuts(from, to, histograms, total, low, high);
}

function tryBestCuts(from: i32, to: i32, histograms: usize, total: usize, low: f64, high: f64): void {
  const shuffled = tries < inputs;
  if (shuffled) for (let i = 0; i < inputs; i++) store<i32>(spare + (i << 2), i);
  // Ties are common in small nodes, and must not always go to the first input.
  let input = randomBelow(inputs);
  for (let drawn = 0, tried = 0; drawn < inputs && tried < tries; drawn++) {
    if (shuffled) {
      const pick = spare + ((drawn + inline.always(randomBelow(inputs - drawn))) << 2);
      input = load<i32>(pick);
      store<i32>(pick, load<i32>(spare + (drawn << 2)));
    } else input = select<i32>(0, input + 1, input + 1 === inputs);
    if (histograms === 0) tried += i32(trySplitsFromRows(input, from, to, total, low, high));
    else {
      trySplitsFromHistograms(input, histograms, total, low, high);
      tried++;
    }
  }
}

function worthHistograms(count: i32, depth: i32): bool {
  return count >= bins && depth < maxDepth;
}

/** Recurses into the smaller child and loops on the larger, whose histograms are the parent's less its sibling's. */
function grow(node: i32, from: i32, to: i32, depth: i32, histograms: usize, low: f64, high: f64): void {
  while (depth < maxDepth && to - from > 1 && load<f64>(sums + node * cellBytes) >= 2 * minWeight) {
    chooseSplit(node, from, to, histograms, low, high);
    if (splitInput < 0) return;
    const middle = partition(from, to);
    if (middle === from || middle === to) return;
    const left = addLeaf(from, middle, low, high);
    const right = addLeaf(middle, to, low, high);
    const at = inline.always(nodeAt(node));
    store<i32>(at, splitInput << 2);
    store<f32>(at, bins === 0 ? splitCut : centredCut(from, middle, to), 4);
    store<i32>(at, i32(nodeAt(left) - at), 8);
    depth++;

    const border = (valueFor(left, 0, low, high) + valueFor(right, 0, low, high)) / 2;
    const leftHigh = monotone ? border : high;
    const rightLow = monotone ? border : low;
    const leftIsSmaller = middle - from <= to - middle;
    const smallerFrom = leftIsSmaller ? from : middle;
    const smallerTo = leftIsSmaller ? middle : to;
    let smaller: usize = 0;
    if (histograms !== 0 && worthHistograms(max(middle - from, to - middle), depth)) {
      smaller = histograms + histogramBytes();
      fillHistograms(smaller, smallerFrom, smallerTo);
      subtractHistograms(histograms, smaller);
      if (2 * (smallerTo - smallerFrom) < bins) smaller = 0;
    } else histograms = 0;

    if (leftIsSmaller) {
      grow(left, from, middle, depth, smaller, low, leftHigh);
      node = right;
      from = middle;
      low = rightLow;
    } else {
      grow(right, middle, to, depth, smaller, rightLow, high);
      node = left;
      to = middle;
      high = leftHigh;
    }
  }
}

/** Grows a tree on the first `count` rows of `order`, writing its nodes from `at`. Returns their number. */
export function growTree(at: usize, count: i32, seed: u32): i32 {
  root = at;
  nodeCount = 0;
  treeSeed = seed;
  const histograms = worthHistograms(count, 0) ? histogramStack : 0;
  if (histograms !== 0) fillHistograms(histograms, 0, count);
  grow(addLeaf(0, count, -Infinity, Infinity), 0, count, 0, histograms, -Infinity, Infinity);
  return nodeCount;
}
