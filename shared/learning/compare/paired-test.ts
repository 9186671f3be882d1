import { tTestP } from '../../numerics/distributions.ts';
import { mean, variance } from '../../numerics/stats.ts';

export interface PairedTest {
  /** The mean of first less second. */
  difference: number;
  /** Two-sided, as the papers give it. Splits share rows, so it is too small. */
  p: number;
  /** Nadeau and Bengio's, which allows for the shared rows. */
  correctedP: number;
}

/** `overlap` is the number of test rows per training row: t = d̄ / √((1/J + overlap) · s²) over J splits. */
export function pairedTest(first: readonly number[], second: readonly number[], overlap: number): PairedTest {
  const differences = first.map((value, split) => value - second[split]);
  const difference = mean(differences);
  const splits = differences.length;
  const pWith = (extra: number) =>
    difference === 0 ? 1 : tTestP(difference / Math.sqrt((1 / splits + extra) * variance(differences)), splits - 1);
  return { difference, p: pWith(0), correctedP: pWith(overlap) };
}
