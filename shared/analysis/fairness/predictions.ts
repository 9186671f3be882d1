import type { Evaluation } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import type { Results } from '../results/results.ts';

/** A rating beside the prediction of a model that never saw the teacher. Both numbers are on the scores' scale. */
export interface Prediction {
  evaluation: Evaluation;
  rating: number;
  score: number;
  grade: string;
}

const keyOf = ({ term, teacher, section }: Pick<Evaluation, 'term' | 'teacher' | 'section'>) =>
  `${term}\n${teacher}\n${section}`;

export function outOfFoldPredictions({ training, outOfFold, model }: Results): Prediction[] {
  const byEvaluation = new Map(outOfFold.map((predicted) => [keyOf(predicted), predicted]));
  const predictions: Prediction[] = [];
  for (const evaluation of training?.evaluations ?? []) {
    const predicted = byEvaluation.get(keyOf(evaluation));
    const rating = ratingValue(evaluation.rating, model.rating);
    if (predicted && !Number.isNaN(rating)) {
      predictions.push({ evaluation, rating, score: predicted.score, grade: predicted.grade });
    }
  }
  return predictions;
}
