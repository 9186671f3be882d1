import { compareText } from '../../domain/common/collections.ts';
import type { Standing } from '../../domain/standing.ts';

/** One term proves little about a person. */
export const SHORTLIST_TERMS = 2;
/** Each list takes at most this share of the teachers considered, and this many names. */
export const SHORTLIST_SHARE = 0.05;
const MAX_NAMES = 100;
const SIZE_BANDS = 10;
/** The teachers that a band needs in order to give each list one name. */
const BAND_TEACHERS = 1 / SHORTLIST_SHARE;

export interface Shortlists {
  /** The teachers with enough terms to be considered. */
  considered: number;
  /** Both by teacher, since the order within a list is largely chance. */
  support: Standing[];
  recognition: Standing[];
}

/** Up to `most` bands of equal count, by ascending value. */
function bandsBy(rows: Standing[], most: number, measure: (row: Standing) => number): Standing[][] {
  const count = Math.max(1, Math.min(most, Math.floor(rows.length / BAND_TEACHERS)));
  const ordered = rows.toSorted((a, b) => measure(a) - measure(b) || compareText(a.teacher, b.teacher));
  const edge = (band: number) => Math.round((band * rows.length) / count);
  return Array.from({ length: count }, (_, band) => ordered.slice(edge(band), edge(band + 1)));
}

/**
 * Who is furthest below, and above, what is expected in their classes, from one term's standings. Near the top of the
 * scale there is less room to stand out, and a small class gives less evidence. So teachers compete within bands of
 * class size and of what is expected, and each band gives the same share.
 */
export function shortlists(standings: readonly Standing[]): Shortlists {
  const considered = standings.filter(({ terms, comparison }) => terms >= SHORTLIST_TERMS && comparison !== null);
  const share = Math.min(SHORTLIST_SHARE, MAX_NAMES / considered.length);
  const bands = bandsBy(considered, SIZE_BANDS, ({ responses, sections }) => (responses ?? 0) / sections).flatMap(
    (band) => bandsBy(band, 2, ({ expected }) => expected ?? 0),
  );
  const distance = ({ standing, expected }: Standing) => Math.abs(standing - (expected ?? standing));
  const furthest = (side: Standing['comparison'], against: Standing['change']) =>
    bands
      .flatMap((band) =>
        band
          .filter(({ comparison, change }) => comparison === side && change !== against)
          .sort((a, b) => distance(b) - distance(a))
          .slice(0, Math.max(1, Math.round(share * band.length))),
      )
      .sort((a, b) => compareText(a.teacher, b.teacher));
  return {
    considered: considered.length,
    support: furthest('below', 'higher'),
    recognition: furthest('above', 'lower'),
  };
}
