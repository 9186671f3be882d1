/** A score and its interval in words. */

import { type Grading, gradesWithin } from '../../analysis/explain/grade-range.ts';
import { digitsFor } from '../../analysis/explain/precision.ts';
import { bandOf, scoreScale } from '../../domain/rating.ts';
import type { Score } from '../../domain/score.ts';
import { fixed, NONE, plain } from './format.ts';

/** Rounded for reading, unless that would carry it over the boundary of its grade. */
export function scoreText(score: number, { rating, bands }: Grading): string {
  const scale = scoreScale(rating);
  const digits = digitsFor(scale);
  const crosses = bandOf(Number(score.toFixed(digits)), scale, bands) !== bandOf(score, scale, bands);
  return rating.kind === 'number' && crosses ? plain(score, digits + 3) : fixed(score, digits);
}

/** The interval as a reader needs it: in numbers, or in grade words where the ratings are words. */
export function intervalText(verdict: Pick<Score, 'low' | 'high' | 'grade'>, grading: Grading): string {
  const { low, high, grade } = verdict;
  if (low === null || high === null) return NONE;
  if (grading.rating.kind === 'grade' && grade !== null)
    return gradesWithin({ low, high, grade }, grading).join(' to ');
  const digits = digitsFor(scoreScale(grading.rating));
  return `${fixed(low, digits)} to ${fixed(high, digits)}`;
}

/** What a score means where the ratings are words, and so it is not a rating itself. */
export function scoreMeaning(grading: Grading): string | false {
  return (
    grading.rating.kind === 'grade' &&
    `The score runs from ${scaleText(grading)}. A value between two grades means that either is possible, the nearer one more so.`
  );
}

export function scaleText({ rating }: Grading): string {
  if (rating.kind === 'number') return `${plain(rating.scale.min)} to ${plain(rating.scale.max)}`;
  return `1 (${rating.grades[0]}) to ${rating.grades.length} (${rating.grades.at(-1)})`;
}
