import { type Direction, orient } from '../../learning/inputs/scaling.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import type { Random } from '../../numerics/random.ts';
import { clamp } from '../../numerics/stats.ts';
import type { Shuffle } from './importance.ts';
import type { Profile } from './profiles.ts';

/** The standard deviation of the noise, as a share of each indicator's scale. */
export const NOISE = 0.01;

/** `x` with a little noise on every value, which stays on its scale. */
export function withNoise(x: Matrix, profiles: readonly Pick<Profile, 'span' | 'scale'>[], random: Random): Matrix {
  const data = x.data.map((value, at) => {
    const { span, scale } = profiles[at % x.cols];
    // Even noise over ±√3 has a standard deviation of 1, and takes one draw.
    const noisy = value + NOISE * (span.max - span.min || 0) * Math.sqrt(3) * (2 * random.uniform() - 1);
    return scale ? clamp(noisy, scale.min, scale.max) : noisy;
  });
  return { ...x, data };
}

/** Pairs of rows that differ in one indicator only, and in which the better value has the lower score. */
export interface Reversal {
  column: number;
  pairs: number;
  reversed: number;
  largestDrop: number;
}

/** The indicators with a direction for which a better value lowered a score by more than `tolerance`, worst first. */
export function findReversals(
  sample: Matrix,
  donors: Matrix,
  shuffles: readonly Shuffle[],
  known: readonly (Direction | null)[],
  tolerance: number,
): Reversal[] {
  const directions = known.map((direction) => direction ?? {});
  const [before, after] = [sample, donors].map((x) => orient(x, directions).data);
  const reversals = shuffles.map(({ shifts }, column) => {
    const reversal = { column, pairs: 0, reversed: 0, largestDrop: 0 };
    shifts.forEach((shift, i) => {
      const improvement = Math.sign(after[i * sample.cols + column] - before[i * sample.cols + column]);
      if (!improvement) return;
      reversal.pairs++;
      if (-improvement * shift > tolerance) reversal.reversed++;
      reversal.largestDrop = Math.max(reversal.largestDrop, -improvement * shift);
    });
    return reversal;
  });
  return reversals
    .filter(({ column, reversed }) => known[column] && reversed > 0)
    .sort((a, b) => b.largestDrop - a.largestDrop);
}
