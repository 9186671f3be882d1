import type { Dataset, RatingKind } from './dataset.ts';
import { onSurveyScale } from './measurement.ts';
import type { Band, FixedScales, Scale } from './scale.ts';

/** The share of true values that an interval holds. */
export const COVERAGE = 0.9;

/** A rating on the scores' scale: the number itself, or the grade's position counting from 1. NaN when unrated. */
export function ratingValue(rating: number | string | null, kind: RatingKind | null): number {
  if (rating === null || kind === null) return Number.NaN;
  if (kind.kind === 'number') return typeof rating === 'number' ? rating : Number.NaN;
  return kind.grades.indexOf(String(rating)) + 1 || Number.NaN;
}

export function scoreScale(kind: RatingKind): Scale {
  return kind.kind === 'number' ? kind.scale : { min: 1, max: kind.grades.length };
}

/** The number of grade words; 0 for numeric ratings. */
export function classCount(kind: RatingKind): number {
  return kind.kind === 'grade' ? kind.grades.length : 0;
}

/** Grade words without an order. A model predicts one of them, and no score. */
export function isCategorical(kind: RatingKind): boolean {
  return kind.kind === 'grade' && kind.unordered === true;
}

/** The scales to keep from a first publication: the rating's and the survey's own. */
export function fixedScalesOf({ rating, indicators }: Pick<Dataset, 'rating' | 'indicators'>): FixedScales {
  const isOwn = onSurveyScale(indicators.map(({ scale }) => scale));
  return {
    rating: rating?.kind === 'number' ? rating.scale : null,
    indicators: indicators.flatMap(({ name, scale }, j) => (scale && isOwn[j] ? [{ name, scale }] : [])),
  };
}

export function percentOf(value: number, { min, max }: Scale): number {
  return (100 * (value - min)) / (max - min);
}

/** To about a ten-thousandth of the scale: three decimals on 1–5, two on 0–100. */
export function roundScore(score: number, { min, max }: Scale): number {
  const steps = 10 ** Math.max(0, Math.ceil(3.5 - Math.log10(max - min || 1)));
  return Math.round(score * steps) / steps + 0;
}

/** The band of the score as it is shown, so that a score printed on a boundary gets the higher grade; '' without bands. */
export function bandOf(score: number, scale: Scale, bands: readonly Band[]): string {
  const percent = percentOf(roundScore(score, scale), scale) + 1e-9;
  return (bands.find(({ from }) => percent >= from) ?? bands.at(-1))?.grade ?? '';
}
