/** Models that keep training rows: support vector machines and nearest neighbours. All in f32. */
import { distancesFrom } from './lib/distance';
import { gaussians } from './lib/gaussians';
import { at, dot, get, set } from './lib/vector';

export { setCache, setGamma, setPoints } from './lib/svm-rows';
export { begin, intercept, optimize, scaleBounds, setArrays, writeHeldOut } from './lib/svm-solver';

/**
 * For each row of x and each machine, Σ weight · exp(−γ · distance²) over the points. Machines with the same γ
 * should be neighbours. `scratch` has room for two values per point.
 */
export function expand(
  out: usize,
  x: usize,
  rows: i32,
  inputs: i32,
  points: usize,
  count: i32,
  weights: usize,
  gammas: usize,
  machines: i32,
  scratch: usize,
): void {
  const row = at<f32>(scratch, count);
  for (let i = 0; i < rows; i++) {
    distancesFrom<f32>(scratch, at<f32>(x, i * inputs), points, count, inputs);
    for (let m = 0; m < machines; m++) {
      const gamma = get<f32>(gammas, m);
      if (m === 0 || gamma !== get<f32>(gammas, m - 1)) gaussians(row, scratch, count, gamma);
      set<f64>(out, m * rows + i, f64(dot<f32>(row, at<f32>(weights, m * count), count)));
    }
  }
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

/** For each row of x, the k nearest of the first `real` points and their squared distances, nearest first. */
export function nearest(
  positions: usize,
  squares: usize,
  k: i32,
  x: usize,
  rows: i32,
  inputs: i32,
  points: usize,
  count: i32,
  real: i32,
  scratch: usize,
): void {
  for (let i = 0; i < rows; i++, positions += k << 2, squares += k << 2) {
    distancesFrom<f32>(scratch, at<f32>(x, i * inputs), points, count, inputs);
    for (let j = real; j < count; j++) set<f32>(scratch, j, Infinity);
    for (let place = 0; place < k; place++) set<f32>(squares, place, Infinity);
    const furthest = at<f32>(squares, k - 1);
    for (let j = 0; j < count; j += 4) {
      let nearer = i32x4.bitmask(f32x4.lt(v128.load(at<f32>(scratch, j)), v128.load32_splat(furthest)));
      for (; nearer !== 0; nearer &= nearer - 1) {
        const square = get<f32>(scratch, j + ctz(nearer));
        if (square < load<f32>(furthest)) inline.always(insert(positions, squares, k, j + ctz(nearer), square));
      }
    }
  }
}
