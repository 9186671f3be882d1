import { tQuantile } from '../../numerics/distributions.ts';
import { mean, variance } from '../../numerics/stats.ts';
import { MIN_GROUP } from './groups.ts';

/** A group's mean less that of the others, with its confidence interval. */
export interface Gap {
  gap: number;
  low: number;
  high: number;
}

/**
 * From one value per teacher. Of Welch's interval and Student's it takes the wider: Welch's alone is too narrow when
 * a small group happens to be alike, as is common with skewed ratings and grade words.
 */
export function gapBetween(group: readonly number[], others: readonly number[], risk: number): Gap | null {
  const [n, m] = [group.length, others.length];
  if (n < MIN_GROUP || m < MIN_GROUP) return null;
  const [a, b] = [variance(group), variance(others)];
  const marginOf = (squaredError: number, degrees: number) =>
    squaredError > 0 ? Math.sqrt(squaredError) * tQuantile(1 - risk / 2, degrees) : 0;
  const welch = a / n + b / m;
  const margin = Math.max(
    marginOf(welch, welch ** 2 / ((a / n) ** 2 / (n - 1) + (b / m) ** 2 / (m - 1))),
    marginOf((((n - 1) * a + (m - 1) * b) / (n + m - 2)) * (1 / n + 1 / m), n + m - 2),
  );
  const gap = mean(group) - mean(others);
  return { gap, low: gap - margin, high: gap + margin };
}

const ROUNDING_ERROR = 1e-9;

export function isClear(gap: Gap | null): gap is Gap {
  return gap !== null && (gap.low > ROUNDING_ERROR || gap.high < -ROUNDING_ERROR);
}
