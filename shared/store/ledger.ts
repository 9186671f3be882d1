/** Which drops count, for which terms. */
import { UNDATED } from '../domain/dataset.ts';
import type { Artifacts } from './artifacts.ts';
import type { Ledger, LedgerEntry } from './contents.ts';
import { INCOMING } from './keys.ts';
import type { ProgrammeState } from './programme-state.ts';

export async function readLedger(artifacts: Artifacts, { ledger }: ProgrammeState): Promise<Ledger | undefined> {
  return ledger === null ? undefined : artifacts.read<Ledger>(ledger);
}

/** How messages name a drop: by its term's folder and its file. */
export function dropName(key: string): string {
  const [, folder, ...path] = key.slice(INCOMING.length).split('/');
  return (folder === UNDATED ? path : [folder, ...path]).join('/');
}

function narrowed(entries: LedgerEntry[], counts: (entry: LedgerEntry, term: string) => boolean): LedgerEntry[] {
  return entries
    .map((entry) => ({ ...entry, terms: entry.terms.filter((term) => counts(entry, term)) }))
    .filter(({ terms }) => terms.length > 0);
}

const oldestFirst = (entries: LedgerEntry[]) => entries.sort((a, b) => a.modified - b.modified);

/**
 * A new version of a file replaces the old one in the terms that it holds, and only there: a registrar may well
 * give each semester's export the same name.
 */
export function withEntries(entries: LedgerEntry[], added: LedgerEntry[]): LedgerEntry[] {
  const replaces = (entry: LedgerEntry, term: string) =>
    added.some(({ key, terms }) => key === entry.key && terms.includes(term));
  return oldestFirst([...narrowed(entries, (entry, term) => !replaces(entry, term)), ...added]);
}

/** The entries, with `terms` as they stood in an earlier ledger. */
export function withTermsFrom(entries: LedgerEntry[], earlier: LedgerEntry[], terms: string[]): LedgerEntry[] {
  return oldestFirst([
    ...narrowed(entries, (_, term) => !terms.includes(term)),
    ...narrowed(earlier, (_, term) => terms.includes(term)),
  ]);
}
