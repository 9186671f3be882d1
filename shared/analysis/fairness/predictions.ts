import type { Evaluation } from '../../domain/dataset.ts';
import { ratingValue } from '../../domain/rating.ts';
import { teacherKey } from '../../domain/teacher.ts';
import type { Results } from '../results/results.ts';

/** A rating beside the prediction of a model that did not learn from it. Both numbers are on the scores' scale. */
export interface Prediction {
  evaluation: Evaluation;
  rating: number;
  score: number;
  grade: string;
}

/**
 * One for each rated evaluation of the run. It is the out-of-fold prediction where the model learned from the rating,
 * and else the model's own, so a run that reuses a model has the same ones as the run that found it.
 */
export function heldOutPredictions({ dataset, scores, outOfFold, model }: Results): Prediction[] {
  if (model.kind !== 'learned') return [];
  const keyOf = ({ term, teacher, section }: Pick<Evaluation, 'term' | 'teacher' | 'section'>) =>
    `${term}\n${teacherKey(teacher)}\n${section}`;
  const byEvaluation = new Map(outOfFold.map((predicted) => [keyOf(predicted), predicted]));
  return dataset.evaluations.flatMap((evaluation, i) => {
    const rating = ratingValue(scores[i].rating, model.rating);
    if (Number.isNaN(rating)) return [];
    const { predicted, grade, method } = scores[i];
    const found = byEvaluation.get(keyOf(evaluation));
    if (found) return { evaluation, rating, score: found.score, grade: found.grade };
    if (typeof predicted !== 'number') return [];
    const nearest = model.rating.kind === 'grade' ? model.rating.grades[Math.round(predicted) - 1] : '';
    return { evaluation, rating, score: predicted, grade: (method === model.method && grade) || nearest };
  });
}
