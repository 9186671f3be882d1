/** Rows of the Gaussian kernel's matrix, computed when first asked for and kept while there is room. */
import { distancesFrom } from '../lib/distance';
import { at, get, set } from '../lib/vector';
import { gaussians } from './gaussians';

/** f32: a row of values for each input. */
let points: usize = 0;
/** Points, padding included: a multiple of 8. */
let count: i32 = 0;
let inputs: i32 = 0;
/** f32: room for one point. */
let point: usize = 0;
/** f32, count × count, for all widths to share; 0 to do without. */
let distances: usize = 0;
let cache: usize = 0;
let capacity: i32 = 0;
/** i32 per point: the address of its kernel row or 0. Then per point whether it has distances, then per slot its point. */
let index: usize = 0;
let nextSlot: i32 = 0;
let gamma: f32 = 0;

export function setPoints(pointsAt: usize, pointCount: i32, inputCount: i32, pointAt: usize, distancesAt: usize): void {
  points = pointsAt;
  count = pointCount;
  inputs = inputCount;
  point = pointAt;
  distances = distancesAt;
}

export function setCache(cacheAt: usize, slots: i32, indexAt: usize): void {
  cache = cacheAt;
  capacity = slots;
  index = indexAt;
}

/** Forgets every kernel row, but no distances. */
export function setGamma(value: f32): void {
  gamma = value;
  nextSlot = 0;
  for (let i = 0; i < count; i++) set<usize>(index, i, 0);
  for (let slot = 0; slot < capacity; slot++) set<i32>(index, 2 * count + slot, -1);
}

function computeRow(i: i32, keep: usize): usize {
  if (at<f32>(cache, nextSlot * count) === keep) nextSlot = (nextSlot + 1) % capacity;
  const row = at<f32>(cache, nextSlot * count);
  const evicted = get<i32>(index, 2 * count + nextSlot);
  if (evicted >= 0) set<usize>(index, evicted, 0);
  set<i32>(index, 2 * count + nextSlot, i);
  set<usize>(index, i, row);
  nextSlot = (nextSlot + 1) % capacity;

  const squares = distances === 0 ? row : at<f32>(distances, i * count);
  if (distances === 0 || get<i32>(index, count + i) === 0) {
    for (let k = 0; k < inputs; k++) set<f32>(point, k, get<f32>(points, k * count + i));
    distancesFrom<f32>(squares, point, points, count, inputs);
    set<i32>(index, count + i, 1);
  }
  gaussians(row, squares, count, gamma);
  return row;
}

/** The address of point i's row. The row at `keep` stays where it is. */
export function kernelRow(i: i32, keep: usize): usize {
  const row = get<usize>(index, i);
  return row !== 0 ? row : computeRow(i, keep);
}
