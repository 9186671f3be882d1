import { mean } from '../../numerics/stats.ts';

/** The standard error of the mean of `values`, where one teacher's rows may be alike (the CR1 sandwich estimator). */
export function clusteredError(values: Float64Array, teachers: Int32Array): { error: number; clusters: number } {
  let last = 0;
  for (let i = 0; i < teachers.length; i++) last = Math.max(last, teachers[i]);
  const centre = mean(values);
  const [totals, isPresent] = [new Float64Array(last + 1), new Uint8Array(last + 1)];
  for (let i = 0; i < values.length; i++) {
    totals[teachers[i]] += values[i] - centre;
    isPresent[teachers[i]] = 1;
  }
  let [squares, clusters] = [0, 0];
  for (let k = 0; k <= last; k++) {
    squares += totals[k] * totals[k];
    clusters += isPresent[k];
  }
  return { error: Math.sqrt((squares * clusters) / Math.max(1, clusters - 1)) / values.length, clusters };
}
