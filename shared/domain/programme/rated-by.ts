import type { Dataset } from '../dataset.ts';
import type { RatedBy, ScoringSettings } from './scoring.ts';

/** A panel rates a sample, whereas students are asked in nearly every class. */
const NEARLY_ALL = 0.9;

/** Who gave one term's ratings; null if there are none. */
export function ratedByOf(dataset: Dataset, programme: Pick<ScoringSettings, 'ratedBy'>): RatedBy | null {
  if (!dataset.rating) return null;
  const known = programme.ratedBy ?? dataset.ratedBy;
  if (known) return known;
  const scorable = dataset.evaluations.filter(({ withheld }) => !withheld);
  if (scorable.some(({ panel }) => panel)) return 'panel';
  if (scorable.some(({ ratingResponses }) => ratingResponses)) return 'students';
  const rated = scorable.filter(({ rating }) => rating !== null).length;
  const countsResponses = scorable.some(({ responses }) => responses !== null);
  return countsResponses && rated >= NEARLY_ALL * scorable.length ? 'students' : 'panel';
}

/** For the receipt. */
export function ratedByNote(ratedBy: RatedBy, programme: Pick<ScoringSettings, 'ratedBy'>): string {
  const [note, other] =
    ratedBy === 'students'
      ? ["The ratings are taken as the students' own answers (ratedBy: students).", "a panel's, set ratedBy: panel"]
      : ["The ratings are taken as a panel's (ratedBy: panel).", "the students' own, set ratedBy: students"];
  return programme.ratedBy ? note : `${note} If they are ${other} in the programme file.`;
}
