import type { Matrix } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { gradePositions, type Target } from '../model/learned.ts';
import type { Measures } from './outcome.ts';

/** Each output less what it should have been: the rating, or 1 for the rated grade and 0 for the others. */
export function residualsOf({ rating }: Target, { cols, data }: Matrix, ratings: Float64Array): Float64Array {
  const residuals = data.slice();
  for (let i = 0; i < ratings.length; i++) {
    if (rating.kind === 'number') residuals[i] -= ratings[i];
    else residuals[i * cols + ratings[i] - 1] -= 1;
  }
  return residuals;
}

/** Each row's squared error or Brier score: what the search minimizes. */
export function lossesOf(target: Target, outputs: Matrix, ratings: Float64Array): Float64Array {
  const residuals = residualsOf(target, outputs, ratings);
  const losses = new Float64Array(outputs.rows);
  for (let i = 0, at = 0; i < outputs.rows; i++) {
    for (let c = 0; c < outputs.cols; c++, at++) losses[i] += residuals[at] * residuals[at];
  }
  return losses;
}

export function measure(target: Target, outputs: Matrix, ratings: Float64Array): Measures {
  const losses = lossesOf(target, outputs, ratings);
  if (target.rating.kind === 'number') return { rmse: Math.sqrt(mean(losses)), mae: mean(losses.map(Math.sqrt)) };
  const right = gradePositions(target, outputs).filter((position, i) => position === ratings[i] - 1);
  return { accuracy: right.length / ratings.length, brier: mean(losses) };
}
