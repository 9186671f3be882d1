/** A score and its interval in words. */
import { type Grading, gradesWithin } from '../../analysis/explain/grade-range.ts';
import { digitsFor } from '../../analysis/explain/precision.ts';
import { bandOf, isCategorical, scoreScale } from '../../domain/rating.ts';
import type { Score } from '../../domain/score.ts';
import { fixed, NONE, plain } from './format.ts';

/** A figure on the scores' scale. */
export function onScale(value: number | null, { rating }: Pick<Grading, 'rating'>): string {
  return fixed(value, digitsFor(scoreScale(rating)));
}

/** Rounded for reading, unless that would carry it over the boundary of its grade. */
export function scoreText(score: number | null, { rating, bands }: Grading): string {
  if (score === null) return NONE;
  const scale = scoreScale(rating);
  const digits = digitsFor(scale);
  const crosses = bandOf(Number(score.toFixed(digits)), scale, bands) !== bandOf(score, scale, bands);
  return rating.kind === 'number' && crosses ? plain(score, digits + 3) : fixed(score, digits);
}

/** In numbers; '' where there is none. */
export function boundsText({ low, high }: Pick<Score, 'low' | 'high'>, grading: Grading): string {
  return low === null || high === null ? '' : `${onScale(low, grading)} to ${onScale(high, grading)}`;
}

/** In numbers, or in grade words where the ratings are words; '' where there is none. */
export function intervalText({ low, high, grade }: Pick<Score, 'low' | 'high' | 'grade'>, grading: Grading): string {
  if (low === null || high === null || grade === null || grading.rating.kind === 'number') {
    return boundsText({ low, high }, grading);
  }
  return gradesWithin({ low, high, grade }, grading).join(' to ');
}

/** What a score means where the ratings are words, and so it is not a rating itself. */
export function scoreMeaning(grading: Grading): string | false {
  return (
    grading.rating.kind === 'grade' &&
    !isCategorical(grading.rating) &&
    `Figures run from ${scaleText(grading)}. One between two grades means that either is possible, the nearer one more so.`
  );
}

export function scaleText({ rating }: Grading): string {
  if (rating.kind === 'number') return `${plain(rating.scale.min)} to ${plain(rating.scale.max)}`;
  return `1 (${rating.grades[0]}) to ${rating.grades.length} (${rating.grades.at(-1)})`;
}
