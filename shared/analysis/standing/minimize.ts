import { clamp, dot } from '../../numerics/stats.ts';

const DIFFERENCE = 1e-4;
const LONGEST_STEP = 2;
const MAX_ITERATIONS = 60;
const MAX_HALVINGS = 12;
/** Keeps the first step short along a direction that is flat or curves downwards. */
const LEAST_CURVATURE = 0.5;

/**
 * BFGS with finite differences, for a smooth function of a few parameters on a log scale. It starts from each
 * parameter's own curvature, and stops when the next step promises less than `tolerance`.
 */
export function minimize(objective: (point: number[]) => number, start: number[], tolerance: number): number[] {
  const nudged = (point: number[], i: number, by: number) => objective(point.with(i, point[i] + by));
  let point = start;
  let value = objective(point);
  const slopesAt = () => point.map((_, i) => (nudged(point, i, DIFFERENCE) - value) / DIFFERENCE);
  let slopes = slopesAt();
  const curvatures = slopes.map(
    (slope, i) => (slope + (nudged(point, i, -DIFFERENCE) - value) / DIFFERENCE) / DIFFERENCE,
  );
  let inverseHessian = curvatures.map((curvature, i) =>
    start.map((_, j) => (i === j ? 1 / Math.max(curvature, Math.abs(slopes[i]) / LONGEST_STEP, LEAST_CURVATURE) : 0)),
  );

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const direction = inverseHessian.map((row) => -dot(row, slopes));
    if (!(-dot(direction, slopes) > tolerance)) break;
    let length = clamp(LONGEST_STEP / Math.max(...direction.map(Math.abs)), 0, 1);
    const ahead = () => point.map((coordinate, i) => coordinate + length * direction[i]);
    let next = objective(ahead());
    for (let halving = 0; !(next < value); halving++) {
      if (halving === MAX_HALVINGS) return point;
      length /= 2;
      next = objective(ahead());
    }
    [point, value] = [ahead(), next];

    const before = slopes;
    slopes = slopesAt();
    const step = direction.map((component) => length * component);
    const change = slopes.map((slope, i) => slope - before[i]);
    const curvature = dot(step, change);
    if (curvature <= 0) continue;
    const image = inverseHessian.map((row) => dot(row, change));
    const stretch = 1 + dot(change, image) / curvature;
    inverseHessian = inverseHessian.map((row, i) =>
      row.map((cell, j) => cell + (stretch * step[i] * step[j] - image[i] * step[j] - step[i] * image[j]) / curvature),
    );
  }
  return point;
}
