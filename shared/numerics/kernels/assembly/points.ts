/** Models that keep training rows: support vector machines and nearest neighbours. All in f32. */
import { distancesFrom } from './lib/distance';
import { at, dot, get, set } from './lib/vector';
import { gaussians } from './points/gaussians';

export { findNearest, indexPoints } from './points/neighbours';
export { setCache, setGamma, setPoints } from './points/svm-rows';
export { begin, intercept, optimize, scaleBounds, setArrays, writeHeldOut } from './points/svm-solver';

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
