import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { ofTerms } from '../../domain/subsets.ts';
import type { LedgerEntry } from '../../store/contents.ts';
import { withEntries } from '../../store/ledger.ts';
import { findTerm, type ProgrammeState } from '../../store/programme-state.ts';
import type { DropReader } from './drop-reader.ts';

/** Turns a drop away until its terms are reopened. */
export class ClosedTerms extends Rejection {
  readonly terms: string[];

  constructor(terms: string[]) {
    const verb = terms.length === 1 ? 'is' : 'are';
    super(
      `${terms.join(', ')} ${verb} closed. The file waits until the teaching-quality office runs "lectern reopen".`,
    );
    this.terms = terms;
  }
}

export function isFrozen(state: ProgrammeState, term: string): boolean {
  return (findTerm(state, term)?.state ?? 'open') !== 'open';
}

function contentOf(dataset: Dataset, term: string): string {
  const named = (values: (number | null)[]) =>
    values.flatMap((value, j) => (value === null ? [] : `${dataset.indicators[j].name}=${value}`)).sort();
  const { evaluations } = ofTerms(dataset, [term]);
  return JSON.stringify(
    evaluations.map((row) => [row.teacher, row.section, row.department, row.responses, row.rating, named(row.values)]),
  );
}

/** The new drops, for their open terms alone. A cumulative export may repeat closed terms, but not change them. */
export async function forOpenTerms(
  state: ProgrammeState,
  reader: DropReader,
  accepted: LedgerEntry[],
  added: LedgerEntry[],
) {
  const frozen = unique(added.flatMap(({ terms }) => terms)).filter((term) => isFrozen(state, term));
  if (frozen.length === 0) return added;
  const open = added.map((entry) => ({ ...entry, terms: entry.terms.filter((term) => !frozen.includes(term)) }));
  if (open.some(({ terms }) => terms.length === 0)) throw new ClosedTerms(frozen);
  const before = await reader.merge(accepted);
  const after = await reader.merge(withEntries(accepted, added));
  const changed = frozen.filter((term) => contentOf(before.dataset, term) !== contentOf(after.dataset, term));
  if (changed.length > 0) throw new ClosedTerms(changed);
  return open;
}
