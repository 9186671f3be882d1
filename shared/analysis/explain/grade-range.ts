import { bandOf } from '../../domain/rating.ts';
import type { Model } from '../../learning/model/model.ts';

/** What turns a score into a grade. */
export type Grading = Pick<Model, 'rating' | 'bands'>;

/** The grades that an interval reaches, worst first: one, or the two at its ends. */
export function gradesWithin(
  { low, high, grade }: { low: number; high: number; grade: string },
  { rating, bands }: Grading,
): string[] {
  let ends: string[];
  if (rating.kind === 'number') ends = [bandOf(low, rating.scale, bands), bandOf(high, rating.scale, bands)];
  else {
    const own = rating.grades.indexOf(grade) + 1;
    ends = [Math.min(Math.ceil(low), own), Math.max(Math.floor(high), own)].map((at) => rating.grades[at - 1]);
  }
  return ends[0] === ends[1] ? [ends[0]] : ends;
}
