import { Rejection } from '../../domain/common/rejection.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { inTimeOrder, sameTerm, type Term } from '../../domain/term.ts';
import { readLedger } from '../../store/ledger.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';

export interface PublishedTerm extends RunRef {
  term: Term;
}

/** Oldest first, by the programme's calendar where it has one. */
export async function publishedTerms(store: Pick<Store, 'artifacts'>, state: ProgrammeState): Promise<PublishedTerm[]> {
  const ledger = await readLedger(store.artifacts, state);
  const runs = new Map(state.terms.map(({ term, run }) => [term, run]));
  return inTimeOrder(runs.keys(), ledger?.programme ?? {}).flatMap((term) => {
    const run = runs.get(term);
    return run ? { programme: state.programme, run, term } : [];
  });
}

/** The term that someone named, in any of its spellings, or else the latest. */
export function chooseTerm(published: readonly PublishedTerm[], wanted: Term | undefined): PublishedTerm {
  const found = wanted === undefined ? published.at(-1) : published.find(({ term }) => sameTerm(term, wanted));
  if (found) return found;
  if (wanted === undefined) throw new Rejection('Nothing is published yet.');
  const others = published.map(({ term }) => term).join(', ');
  throw new Rejection(`Nothing is published for the term "${wanted}".${others && ` Published terms: ${others}.`}`);
}
