import type { Matrix } from '../../numerics/matrix.ts';
import { dot } from '../../numerics/stats.ts';
import type { Ramp } from '../model/surrogate.ts';

/**
 * The pairs of axes whose cells explain most of the residuals, and at least `leastShare` of them (Lou and others' FAST).
 * Each axis is cut where its `steps` meet, and the result holds indices into `steps`.
 */
export function strongestPairs(
  axes: Matrix,
  steps: readonly Ramp[][],
  residuals: Float64Array,
  count: number,
  leastShare: number,
): [number, number][] {
  const bins = steps.map((ramps) => {
    const bin = new Uint8Array(axes.rows);
    for (const { axis, from } of ramps.slice(1)) {
      for (let i = 0; i < axes.rows; i++) if (axes.data[i * axes.cols + axis] > from) bin[i]++;
    }
    return bin;
  });
  const width = Math.max(...steps.map((ramps) => ramps.length));
  const left = residuals.slice();
  const [totals, sizes] = [new Float64Array(width * width), new Float64Array(width * width)];
  const gainOf = (first: Uint8Array, second: Uint8Array) => {
    totals.fill(0);
    sizes.fill(0);
    for (let i = 0; i < left.length; i++) {
      totals[first[i] * width + second[i]] += left[i];
      sizes[first[i] * width + second[i]]++;
    }
    return totals.reduce((gain, total, cell) => gain + (total * total) / (sizes[cell] || 1), 0);
  };
  const least = leastShare * dot(residuals, residuals);
  return bins
    .flatMap((first, a) => bins.slice(0, a).map((second, b) => ({ a, b, gain: gainOf(first, second) })))
    .filter(({ gain }) => gain > least)
    .sort((one, other) => other.gain - one.gain)
    .slice(0, count)
    .map(({ a, b }) => [a, b]);
}
