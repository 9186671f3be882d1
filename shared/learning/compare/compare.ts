import { mean } from '../../numerics/stats.ts';
import { type PairedTest, pairedTest } from './paired-test.ts';
import { splitErrors, type TimedErrors } from './split-errors.ts';
import type { Splits } from './splits.ts';

export interface Comparison {
  ratings: number;
  splits: number;
  /** What the families are ranked and tested by. */
  criterion: 'mse' | 'accuracy';
  /** Means over the splits, best first. `average` predicts the average rating. */
  families: ({ family: string } & TimedErrors)[];
  /** Every pair of families, the better one first. */
  tests: ({ first: string; second: string } & PairedTest)[];
}

function meanErrors(splits: TimedErrors[]): TimedErrors {
  const of = (name: keyof TimedErrors) => mean(splits.map((errors) => errors[name] ?? Number.NaN));
  const relativeAccuracy = of('relativeAccuracy');
  return {
    mse: of('mse'),
    rmse: of('rmse'),
    mae: of('mae'),
    accuracy: of('accuracy'),
    relativeAccuracy: Number.isNaN(relativeAccuracy) ? null : relativeAccuracy,
    seconds: of('seconds'),
  };
}

/** The papers' tables: every family is tuned and tested on the same random splits of the teachers. */
export function compareFamilies(
  { dataset, count: splits, overlap, prepare }: Splits,
  onSplit?: (index: number) => void,
): Comparison {
  const runs = Array.from({ length: splits }, (_, index) => {
    onSplit?.(index);
    return splitErrors(prepare(index));
  });
  const criterion = dataset.rating?.kind === 'number' ? 'mse' : 'accuracy';
  const ranked = [...runs[0].keys()]
    .map((family) => ({ family, perSplit: runs.flatMap((errors) => errors.get(family) ?? []) }))
    .filter(({ perSplit }) => perSplit.length === splits)
    .map(({ family, perSplit }) => ({ family, means: meanErrors(perSplit), values: perSplit.map((e) => e[criterion]) }))
    .sort((a, b) => (criterion === 'accuracy' && b.means.accuracy - a.means.accuracy) || a.means.mse - b.means.mse);
  return {
    ratings: dataset.evaluations.length,
    splits,
    criterion,
    families: ranked.map(({ family, means }) => ({ family, ...means })),
    tests: ranked.flatMap((first, place) =>
      ranked.slice(place + 1).map((second) => ({
        first: first.family,
        second: second.family,
        ...pairedTest(first.values, second.values, overlap),
      })),
    ),
  };
}
