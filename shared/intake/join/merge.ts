import type { Programme } from '../../domain/programme/programme.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { Drop } from './align.ts';
import { type JoinedTerm, joinTerm } from './join-term.ts';
import { stackTerms } from './stack.ts';
import { uniteNotes } from './withhold.ts';

export type { Replacement } from './sources.ts';

/** Joins every term of the drops, which are oldest first, and stacks the terms. */
export function mergeDrops(drops: readonly Drop[], programme: Programme): Omit<JoinedTerm, 'comments'> {
  const terms = inTimeOrder(
    drops.flatMap(({ dataset }) => dataset.evaluations.map(({ term }) => term)),
    programme,
  );
  const joined = terms.map((term) => joinTerm(term, drops, programme));
  return {
    dataset: stackTerms(
      joined.map(({ dataset }) => dataset),
      programme,
    ),
    replaced: joined.flatMap(({ replaced }) => replaced),
    unmatched: joined.flatMap(({ unmatched }) => unmatched),
    notes: uniteNotes(joined.flatMap(({ notes }) => notes)),
  };
}
