import { evenlySpaced } from '../explain/probes.ts';
import type { Prediction } from '../fairness/predictions.ts';

/** Out-of-fold predictions against the ratings. */
export interface Fit {
  /** For grade words: a row per rated grade and a column per predicted one, best first. */
  confusion: number[][];
  /** For numeric ratings: a sample that is small enough to draw. */
  sample: Prediction[];
}

const POINTS_DRAWN = 1500;

/** `grades` are the ratings' words, best first, and empty for numeric ratings. */
export function fitOf(predictions: Prediction[], grades: readonly string[]): Fit {
  if (grades.length === 0) return { confusion: [], sample: evenlySpaced(predictions, POINTS_DRAWN) };
  const confusion = grades.map(() => grades.map(() => 0));
  for (const { evaluation, grade } of predictions) {
    confusion[grades.indexOf(String(evaluation.rating))][grades.indexOf(grade)]++;
  }
  return { confusion, sample: [] };
}
