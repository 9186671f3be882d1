import type { Dataset } from '../../domain/dataset.ts';
import { isRated, where } from '../../domain/subsets.ts';
import { sum } from '../../numerics/stats.ts';
import { thinned } from '../../store/term-data.ts';

/** Evaluations times indicators. The steps that make a model hold several copies of these in memory. */
const MAX_VALUES = 5_000_000;
/** However many are rated, this many others stay for the factor analysis and the drift test. */
const LEAST_UNRATED = 2000;

/** A run's terms as they are or, beyond the limit, an evenly spaced sample of each that takes the rated rows first. */
export function withinLimit(datasets: Dataset[]): Dataset[] {
  const values = sum(datasets.map(({ evaluations, indicators }) => evaluations.length * indicators.length));
  if (values <= MAX_VALUES) return datasets;
  return datasets.map((dataset) => {
    const room = Math.ceil((dataset.evaluations.length * MAX_VALUES) / values);
    const rated = thinned(where(dataset, isRated), room).evaluations;
    const unrated = where(dataset, (evaluation) => !isRated(evaluation));
    const kept = new Set([...rated, ...thinned(unrated, Math.max(LEAST_UNRATED, room - rated.length)).evaluations]);
    return where(dataset, (evaluation) => kept.has(evaluation));
  });
}
