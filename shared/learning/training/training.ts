/** How an estimator is fitted to rows: the same way in a fold as for the final model. */

import { classCount } from '../../domain/rating.ts';
import { type Matrix, range, take, takeRows } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { mean, variance } from '../../numerics/stats.ts';
import type { Examples, FitContext } from '../estimators/family.ts';
import type { FittedInputs } from '../factors/fit-inputs.ts';
import { applyScaling, project } from '../inputs/scaling.ts';
import { type EstimatorSpec, learnedClasses, type Standardization, type Target } from '../model/learned.ts';
import type { RatedRows } from './rated-rows.ts';

export class OutOfTime extends Error {
  override readonly name = 'OutOfTime';
}

export function fitContext(seed: number, name: string, deadline = Number.POSITIVE_INFINITY): FitContext {
  return {
    random: (label) => new Random(seed, `${name} ${label}`),
    checkTime() {
      if (Date.now() >= deadline) throw new OutOfTime();
    },
  };
}

export function someRows({ x, ratings, teachers }: RatedRows, rows: Int32Array): RatedRows {
  return { x: takeRows(x, rows), ratings: take(ratings, rows), teachers: rows.map((i) => teachers[i]) };
}

export interface Training {
  standardization: Standardization;
  examples(estimator: Pick<EstimatorSpec, 'inputs' | 'sample'>): Examples;
}

/** Makes each kind of input once, when it is first asked for. */
export function trainingOn(rows: RatedRows, { scaling, projections }: FittedInputs, target: Target): Training {
  const { ratings, teachers } = rows;
  const standardization = { mean: mean(ratings), deviation: Math.sqrt(variance(ratings)) || 1 };
  const classes = learnedClasses(target);
  const y = ratings.map((rating) =>
    classes ? rating - 1 : (rating - standardization.mean) / standardization.deviation,
  );
  const scaled = applyScaling(scaling, rows.x);
  const made: Partial<Record<EstimatorSpec['inputs'], Matrix>> = {};
  return {
    standardization,
    examples({ inputs, sample = y.length }) {
      made[inputs] ??= project(projections[inputs], scaled);
      const x = made[inputs];
      if (sample >= y.length) return { x, y, classes, teachers };
      const chosen = new Random(y.length, 'sample').shuffle(range(y.length)).slice(0, sample).sort();
      const part = someRows({ x, ratings: y, teachers }, chosen);
      return { x: part.x, y: part.ratings, classes, teachers: part.teachers };
    },
  };
}

/** The output that ignores the indicators: the mean rating, or each grade's share. */
export function averageOutput(ratings: Float64Array, { rating }: Target): number[] {
  const shares = new Array<number>(classCount(rating)).fill(0);
  if (shares.length === 0) return [mean(ratings)];
  for (const position of ratings) shares[position - 1]++;
  return shares.map((count) => count / ratings.length);
}
