import { bandOf, isCategorical } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { gradesOf, scoresOf, type Target } from '../model/learned.ts';

/** For ordered grade words, an error is a distance between positions. For categories, it is the chance given to others. */
export interface Errors {
  mse: number;
  rmse: number;
  mae: number;
  /** The share of grades that are right. */
  accuracy: number;
  /** One less the mean of |error| / |rating|, on which even a constant does well. Null for grade words or a rating of 0. */
  relativeAccuracy: number | null;
}

export function errorsOf(target: Target, outputs: Matrix, ratings: Float64Array): Errors {
  const { rating: kind, bands } = target;
  const errors = isCategorical(kind)
    ? ratings.map((position, i) => 1 - outputs.data[i * outputs.cols + position - 1])
    : scoresOf(target, outputs).map((score, i) => Math.abs(score - ratings[i]));
  const gradeOf = (value: number) =>
    kind.kind === 'grade' ? kind.grades[value - 1] : bandOf(value, kind.scale, bands);
  const right = gradesOf(target, outputs).filter((grade, i) => grade === gradeOf(ratings[i]));
  const mse = mean(errors.map((error) => error * error));
  const relative = 1 - mean(errors.map((error, i) => error / Math.abs(ratings[i])));
  return {
    mse,
    rmse: Math.sqrt(mse),
    mae: mean(errors),
    accuracy: right.length / ratings.length,
    relativeAccuracy: kind.kind === 'number' && Number.isFinite(relative) ? relative : null,
  };
}
