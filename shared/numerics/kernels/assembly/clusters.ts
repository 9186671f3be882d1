/** k-means in f64. `x` is rows × inputs, `columns` its transpose, and `centres` count × inputs. */
import { distancesFrom } from './lib/distance';
import { uniform } from './lib/random';
import { addScaled, at, clear, copy, get, set } from './lib/vector';

export { seedRandom } from './lib/random';

let x: usize = 0;
let columns: usize = 0;
let rows: i32 = 0;
let inputs: i32 = 0;
/** Per row: its cluster (i32), its squared distance to that centre, and room for another distance. */
let clusters: usize = 0;
let nearest: usize = 0;
let distances: usize = 0;

export function setPoints(xAt: usize, columnsAt: usize, rowCount: i32, inputCount: i32): void {
  x = xAt;
  columns = columnsAt;
  rows = rowCount;
  inputs = inputCount;
}

export function setAssignment(clustersAt: usize, nearestAt: usize, distancesAt: usize): void {
  clusters = clustersAt;
  nearest = nearestAt;
  distances = distancesAt;
}

/** Gives a cluster the rows that are nearer to it than to the clusters before it. Returns the total distance. */
function assignIfNearer(centres: usize, cluster: i32): f64 {
  distancesFrom<f64>(distances, at<f64>(centres, cluster * inputs), columns, rows, inputs);
  let total: f64 = 0;
  for (let i = 0; i < rows; i++) {
    const nearer = cluster === 0 || get<f64>(distances, i) < get<f64>(nearest, i);
    const distance = get<f64>(nearer ? distances : nearest, i);
    set<f64>(nearest, i, distance);
    set<i32>(clusters, i, select<i32>(cluster, get<i32>(clusters, i), nearer));
    total += distance;
  }
  return total;
}

export function assign(centres: usize, count: i32): f64 {
  let total: f64 = 0;
  for (let cluster = 0; cluster < count; cluster++) total = assignIfNearer(centres, cluster);
  return total;
}

/** k-means++: a row becomes a centre with a chance in proportion to its squared distance. Returns how many did. */
export function seedCentres(centres: usize, count: i32): i32 {
  let row = i32(f64(uniform()) * rows);
  for (let cluster = 0; cluster < count; cluster++) {
    copy<f64>(at<f64>(centres, cluster * inputs), at<f64>(x, row * inputs), inputs);
    let left = assignIfNearer(centres, cluster);
    if (!(left > 0)) return cluster + 1;
    left *= uniform();
    for (row = 0; row < rows - 1 && left >= get<f64>(nearest, row); row++) left -= get<f64>(nearest, row);
  }
  return count;
}

/** Lloyd's rounds, until one gains less than the share `tolerance`. `sums` is room for count × (inputs + 1). */
export function lloyd(centres: usize, count: i32, sums: usize, rounds: i32, tolerance: f64): void {
  const sizes = at<f64>(sums, count * inputs);
  let before = Infinity;
  for (let round = 0; round < rounds; round++) {
    clear<f64>(sums, count * (inputs + 1));
    for (let i = 0; i < rows; i++) {
      const cluster = get<i32>(clusters, i);
      addScaled<f64>(at<f64>(sums, cluster * inputs), at<f64>(x, i * inputs), 1, inputs);
      set<f64>(sizes, cluster, get<f64>(sizes, cluster) + 1);
    }
    for (let cell = 0; cell < count * inputs; cell++) {
      const size = get<f64>(sizes, cell / inputs);
      if (size > 0) set<f64>(centres, cell, get<f64>(sums, cell) / size);
    }
    const total = assign(centres, count);
    if (total >= before * (1 - tolerance)) return;
    before = total;
  }
}
