import type { Matrix } from '../../numerics/matrix.ts';
import type { Ramp } from './surrogate.ts';

/**
 * The pairs of axes whose cells explain at least `leastGain` of the residuals' variance, the most first (the FAST test).
 * Each axis is cut where its `steps` meet, and the result holds indices into `steps`.
 */
export function strongestPairs(
  axes: Matrix,
  steps: readonly Ramp[][],
  residuals: Float64Array,
  leastGain: number,
): [number, number][] {
  const bins = steps.map((ramps) => {
    const bin = new Uint8Array(axes.rows);
    for (const { axis, from } of ramps.slice(1)) {
      for (let i = 0; i < axes.rows; i++) if (axes.data[i * axes.cols + axis] > from) bin[i]++;
    }
    return bin;
  });
  const width = Math.max(0, ...steps.map((ramps) => ramps.length));
  const [totals, sizes] = [new Float64Array(width * width), new Float64Array(width * width)];
  const gainOf = (first: Uint8Array, second: Uint8Array) => {
    totals.fill(0);
    sizes.fill(0);
    for (let i = 0; i < residuals.length; i++) {
      totals[first[i] * width + second[i]] += residuals[i];
      sizes[first[i] * width + second[i]]++;
    }
    return totals.reduce((gain, total, cell) => gain + (total * total) / (sizes[cell] || 1), 0);
  };
  return bins
    .flatMap((first, a) => bins.slice(0, a).map((second, b) => ({ a, b, gain: gainOf(first, second) })))
    .filter(({ gain }) => gain > leastGain * residuals.length)
    .sort((one, other) => other.gain - one.gain)
    .map(({ a, b }) => [a, b]);
}
