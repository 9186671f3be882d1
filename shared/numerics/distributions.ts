import jStat from 'jstat';

/** The two-sided p-value of Student's t. */
export const tTestP = (t: number, degrees: number): number =>
  Math.abs(t) === Number.POSITIVE_INFINITY ? 0 : Math.min(1, 2 * jStat.studentt.cdf(-Math.abs(t), degrees));

export const tQuantile = (probability: number, degrees: number): number => jStat.studentt.inv(probability, degrees);

/** The upper-tail p-value of χ². */
export const chiSquareP = (statistic: number, degrees: number): number => 1 - jStat.chisquare.cdf(statistic, degrees);
