import { exp64 } from './lib/exp';
import { at, get, set } from './lib/vector';
import { cellBytes, cells, order, outputs, randomBelow, reseed, rowAt, rows } from './trees/job';

export { growTree, setGrowth } from './trees/growth';
export { binInput, setBins } from './trees/histograms';
export { setParameters, setRows } from './trees/job';
export { setRandomCuts } from './trees/random-cuts';

/** Rows that go down a tree together, so that the processor overlaps their steps. */
const GROUP = 16;
/** Rows that visit every tree before the next rows start, so that they stay in the cache. */
const TILE = 1024;
const CURSORS = memory.data(GROUP * 4);

/** Rounds rows to f32 and pads each to a whole number of pairs of vectors. */
export function packRows(target: usize, source: usize, count: i32, width: i32): void {
  const padded = (width + 7) & ~7;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < width; j++) set<f32>(target, i * padded + j, f32(get<f64>(source, i * width + j)));
  }
}

/** Puts `count` distinct rows in `order`, ascending, by Knuth's selection sampling. */
export function sampleRows(count: i32, seed: u32): void {
  reseed(seed);
  for (let row = 0, taken = 0; taken < count; row++) {
    set<i32>(order, taken, row);
    taken += i32(inline.always(randomBelow(rows - row)) < count - taken);
  }
}

/** Weighs each row by how often `draws` draws with replacement hit it. Returns how many they hit. */
export function bootstrapRows(draws: i32, seed: u32): i32 {
  reseed(seed);
  memory.fill(order, 0, rows << 2);
  for (let i = 0; i < draws; i++) {
    const hits = at<i32>(order, inline.always(randomBelow(rows)));
    store<i32>(hits, load<i32>(hits) + 1);
  }
  let taken = 0;
  for (let row = 0; row < rows; row++) {
    const hits = get<i32>(order, row);
    store<f64>(cells + row * cellBytes, f64(hits));
    set<i32>(order, taken, row);
    taken += i32(hits > 0);
  }
  return taken;
}

/** G = H · target for the first `count` rows of `order`, whose H is 1 unless `weighed`. */
export function setTargets(targets: usize, count: i32, weighed: bool): void {
  for (let position = 0; position < count; position++) {
    const row = inline.always(rowAt(position));
    const cell = cells + row * cellBytes;
    if (!weighed) store<f64>(cell, 1);
    for (let k = 0; k < outputs; k++) set<f64>(cell, k + 1, load<f64>(cell) * get<f64>(targets, row * outputs + k));
  }
}

/** Turns each row of scores into probabilities: one softmax, or a sigmoid for each column. */
export function applyLink(target: usize, scores: usize, count: i32, columns: i32, softmax: bool): void {
  const one = f64x2.splat(1);
  for (let i = 0; i < count * columns; i += 2) {
    const odds = inline.always(exp64(v128.load(at<f64>(scores, i))));
    v128.store(at<f64>(target, i), softmax ? odds : f64x2.div(odds, f64x2.add(odds, one)));
  }
  if (!softmax) return;
  for (let first = 0; first < count * columns; first += columns) {
    let total: f64 = 0;
    for (let k = first; k < first + columns; k++) total += get<f64>(target, k);
    for (let k = first; k < first + columns; k++) set<f64>(target, k, get<f64>(target, k) / total);
  }
}

/** For one column: G is the target less the fit, and H is `curvature` · p(1 − p), or 1 where `curvature` is 0. */
export function setGradients(targets: usize, fitted: usize, columns: i32, column: i32, curvature: f64): void {
  for (let row = 0; row < rows; row++) {
    const fit = get<f64>(fitted, row * columns + column);
    const hessian = curvature * fit * (1 - fit);
    store<f64>(cells + (row << 4), curvature === 0 ? 1 : max(hessian, 1e-16));
    store<f64>(cells + (row << 4), get<f64>(targets, row * columns + column) - fit, 8);
  }
}

/** Adds one tree's `values` outputs, read `depth` levels down at most, to rows of `out` that are `columns` apart. */
export function addTree(
  out: usize,
  columns: i32,
  tree: usize,
  values: i32,
  depth: i32,
  x: usize,
  count: i32,
  width: i32,
): void {
  const rowBytes = ((width + 7) & ~7) << 2;
  const nodeBytes = (values + 3) << 2;
  for (let first = 0; first < count; first += GROUP) {
    const end = at<usize>(CURSORS, min(GROUP, count - first));
    for (let cursor = CURSORS; cursor < end; cursor += 4) store<usize>(cursor, tree);
    for (let level = 0, moved = 1; level < depth && moved !== 0; level++) {
      moved = 0;
      for (let cursor = CURSORS, row = x + first * rowBytes; cursor < end; cursor += 4, row += rowBytes) {
        const node = load<usize>(cursor);
        const jump = load<i32>(node, 8);
        const right = i32(load<f32>(row + load<i32>(node)) > load<f32>(node, 4));
        store<usize>(cursor, node + jump + right * nodeBytes);
        moved |= jump;
      }
    }
    for (let k = 0; k < values; k++) {
      let cell = at<f64>(out, first * columns + k);
      for (let cursor = CURSORS; cursor < end; cursor += 4, cell += columns << 3) {
        store<f64>(cell, load<f64>(cell) + f64(load<f32>(load<usize>(cursor) + (k << 2), 12)));
      }
    }
  }
}

/** Adds trees `from` up to `to`. Trees with fewer outputs than `out` has columns take the columns in turn. */
export function addTrees(
  out: usize,
  columns: i32,
  nodes: usize,
  starts: usize,
  from: i32,
  to: i32,
  values: i32,
  depth: i32,
  x: usize,
  count: i32,
  width: i32,
): void {
  for (let first = 0; first < count; first += TILE) {
    const tile = at<f32>(x, first * ((width + 7) & ~7));
    for (let tree = from; tree < to; tree++) {
      const target = at<f64>(out, first * columns + ((tree * values) % columns));
      const root = at<i32>(nodes, get<i32>(starts, tree));
      addTree(target, columns, root, values, depth, tile, min(TILE, count - first), width);
    }
  }
}
