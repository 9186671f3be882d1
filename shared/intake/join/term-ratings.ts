/** What is decided about a term's ratings once its sources are joined. Both functions change the evaluations. */
import type { Evaluation } from '../../domain/dataset.ts';
import type { TeacherId } from '../../domain/teacher.ts';

/** A rating that few students gave could be traced to them. */
export function hideThinRatings(evaluations: readonly Evaluation[], minResponses: number): void {
  for (const evaluation of evaluations) {
    if ((evaluation.ratingResponses ?? evaluation.responses ?? minResponses) >= minResponses) continue;
    evaluation.rating = null;
    delete evaluation.ratingSpread;
    delete evaluation.ratingCounts;
  }
}

/**
 * Marks the copies of a teacher's one rating on all but their largest section. A rating is a copy if the join made it,
 * or if no teacher's sections differ in their ratings, as in a table that was merged by hand.
 */
export function markRepeatedRatings(evaluations: readonly Evaluation[], ratedOnce: ReadonlySet<TeacherId>): void {
  const rated = evaluations.filter(({ rating, withheld }) => rating !== null && !withheld);
  const several = [...Map.groupBy(rated, ({ teacher }) => teacher).values()].filter(({ length }) => length > 1);
  const isPerTeacher = several.every((theirs) => theirs.every(({ rating }) => rating === theirs[0].rating));
  for (const theirs of several.filter(([{ teacher }]) => isPerTeacher || ratedOnce.has(teacher))) {
    for (const same of Map.groupBy(theirs, ({ rating }) => rating).values()) {
      const copies = same.sort((a, b) => (b.responses ?? 0) - (a.responses ?? 0)).slice(1);
      for (const copy of copies) copy.isRatingRepeated = true;
    }
  }
}
