import { unique } from '../../domain/common/collections.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { type Predict, predictEach, withColumn } from './probes.ts';
import type { Profile } from './profiles.ts';

export const CURVE_POINTS = 7;

export interface Dependence {
  column: number;
  points: { value: number; score: number }[];
}

function gridOver({ usual: { min, max }, whole }: Pick<Profile, 'usual' | 'whole'>): number[] {
  const even = Array.from({ length: CURVE_POINTS }, (_, k) => min + ((max - min) * k) / (CURVE_POINTS - 1));
  return unique(whole ? even.map(Math.round) : even);
}

/** The mean score of `sample` when all its rows are given the same value of one indicator. */
export function partialDependence(
  predict: Predict,
  sample: Matrix,
  profiles: readonly Pick<Profile, 'usual' | 'whole'>[],
  columns: readonly number[],
): Dependence[] {
  const grids = columns.map((column) => gridOver(profiles[column]));
  const scores = predictEach(
    predict,
    columns.flatMap((column, c) => grids[c].map((value) => withColumn(sample, column, () => value))),
  );
  let next = 0;
  return columns.map((column, c) => ({
    column,
    points: grids[c].map((value) => ({ value, score: mean(scores[next++]) })),
  }));
}
