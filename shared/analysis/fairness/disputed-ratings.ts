import type { RatingKind } from '../../domain/dataset.ts';
import type { Estimate } from '../../learning/search/outcome.ts';
import { mean } from '../../numerics/stats.ts';
import type { Prediction } from './predictions.ts';

/** A numeric rating is disputed beyond this many root mean square errors. */
export const DISPUTED_ERRORS = 3;
/** A grade word is disputed where the model picks another, and expects one this many grades away. */
const DISPUTED_GRADES = 0.75;

/** The least gain in accuracy that makes a model's grades better than a guess. */
const NOTABLE_ACCURACY = 0.02;

/** True also where the ratings are not grade words. */
export function beatsCommonestGrade(estimate: Estimate | null): boolean {
  return (estimate?.accuracy ?? 1) >= (estimate?.average.accuracy ?? 0) + NOTABLE_ACCURACY;
}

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
