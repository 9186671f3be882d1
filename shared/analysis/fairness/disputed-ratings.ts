import type { RatingKind } from '../../domain/dataset.ts';
import { mean } from '../../numerics/stats.ts';
import type { Prediction } from './predictions.ts';

/** A numeric rating is disputed beyond this many root mean square errors. */
export const DISPUTED_ERRORS = 3;
/** A grade word is disputed where the model picks another, and expects one this many grades away. */
const DISPUTED_GRADES = 0.75;

const miss = ({ rating, score }: Prediction) => Math.abs(rating - score);

/** The ratings that are far from their out-of-fold prediction, farthest first. */
export function disputedRatings(predictions: readonly Prediction[], { kind }: RatingKind): Prediction[] {
  const limit = DISPUTED_ERRORS * Math.sqrt(mean(predictions.map((prediction) => miss(prediction) ** 2)));
  const disputed = (prediction: Prediction) =>
    kind === 'number'
      ? miss(prediction) > limit
      : prediction.grade !== prediction.evaluation.rating && miss(prediction) >= DISPUTED_GRADES;
  return predictions.filter(disputed).sort((a, b) => miss(b) - miss(a));
}
