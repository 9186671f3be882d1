import type { Evaluation } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import type { Results } from '../results/results.ts';

/** A rating beside the verdict of a model that never saw the teacher. Both numbers are on the scores' scale. */
export interface Prediction {
  evaluation: Evaluation;
  rating: number;
  score: number;
  grade: string;
}

const keyOf = ({ term, teacher, section }: Pick<Evaluation, 'term' | 'teacher' | 'section'>) =>
  `${term}\n${teacher}\n${section}`;

export function outOfFoldPredictions({ training, outOfFold, model }: Results): Prediction[] {
  const verdicts = new Map(outOfFold.map((verdict) => [keyOf(verdict), verdict]));
  const predictions: Prediction[] = [];
  for (const evaluation of training?.evaluations ?? []) {
    const verdict = verdicts.get(keyOf(evaluation));
    const rating = ratingValue(evaluation.rating, model.rating);
    if (verdict && !Number.isNaN(rating)) {
      predictions.push({ evaluation, rating, score: verdict.score, grade: verdict.grade });
    }
  }
  return predictions;
}
