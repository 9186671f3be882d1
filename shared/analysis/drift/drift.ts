import type { Dataset } from '../../domain/dataset.ts';
import { where } from '../../domain/subsets.ts';
import type { Drift } from '../../learning/search/outcome.ts';
import { mean, sorted, variance } from '../../numerics/stats.ts';

/** The chance of a false alarm in one run, over all indicators. */
const FALSE_ALARM = 0.01;
/** A smaller distance may be real, but matters little: about half a standard deviation of shift. */
const NOTABLE_DISTANCE = 0.2;

/** The largest gap between two samples' distribution functions. Both are ascending. */
export function kolmogorovDistance(a: Float64Array, b: Float64Array): number {
  let distance = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const value = Math.min(a[i], b[j]);
    while (a[i] === value) i++;
    while (b[j] === value) j++;
    distance = Math.max(distance, Math.abs(i / a.length - j / b.length));
  }
  return distance;
}

const valuesOf = ({ evaluations }: Dataset, j: number) => sorted(evaluations.flatMap(({ values }) => values[j] ?? []));

/** Compares one term's indicators with those of all the other terms in `history`. */
export function measureDrift(history: Dataset, latest: string): Drift | null {
  const earlier = where(history, ({ term, withheld }) => term !== latest && !withheld);
  const current = where(history, ({ term, withheld }) => term === latest && !withheld);
  if (earlier.evaluations.length === 0) return null;
  // Smirnov's asymptotic critical value, with Bonferroni's correction.
  const critical = Math.sqrt(-Math.log(FALSE_ALARM / history.indicators.length / 2) / 2);
  const indicators = history.indicators.flatMap(({ name }, j) => {
    const [before, now] = [valuesOf(earlier, j), valuesOf(current, j)];
    if (before.length === 0 || now.length === 0) return [];
    const distance = kolmogorovDistance(before, now);
    const deviation = Math.sqrt(variance(before)) || Math.sqrt(variance(now)) || 1;
    const threshold = Math.max(NOTABLE_DISTANCE, critical * Math.sqrt(1 / before.length + 1 / now.length));
    return { name, distance, shift: (mean(now) - mean(before)) / deviation, drifted: distance > threshold };
  });
  return { reference: earlier.evaluations.length, indicators };
}
