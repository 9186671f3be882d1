/** What a programme's log adds up to. */
import type { Term } from '../term.ts';
import { byRowKey, rowKey } from './differences.ts';
import type { Exclusion, LogEntry, RatingsChange, Rollback, RunDecision, SentFile, TermUpdate, Wait } from './log.ts';

/** A term as one decision left it. A rollback returns to an earlier version, so a term's versions form a tree. */
export interface Version extends Omit<TermUpdate, 'added' | 'removed'> {
  /** Of the decision's entry. */
  sequence: number;
  /** When it last came to count: `sequence`, or that of the rollback that brought it back. */
  since: number;
  run: string;
  parent: Version | null;
  /** The files that count, oldest first. */
  files: SentFile[];
  exclusions: Exclusion[];
}

export interface History {
  log: LogEntry[];
  /** The id of the programme file in force. */
  programme: string | null;
  /** For each run that changed the programme file, the one before. */
  earlierProgrammes: Map<string, string | null>;
  /** The version that counts, for each term that has files. */
  current: Map<Term, Version>;
  /** Every version, undone or not, oldest first. */
  versions: Version[];
  waiting: LogEntry<Wait>[];
}

/** A version and those before it, newest first. */
export function lineage(version: Version | null | undefined): Version[] {
  const versions: Version[] = [];
  for (let next = version; next; next = next.parent) versions.push(next);
  return versions;
}

export function findVersion({ versions }: History, term: Term, sequence: number | null): Version | undefined {
  return versions.findLast((version) => version.sequence === sequence && version.term === term);
}

/** Whether a term's version counts, in itself or as the ground of a later one. */
export function counts({ current }: History, term: Term, sequence: number): boolean {
  return lineage(current.get(term)).some((version) => version.sequence === sequence);
}

/** What became of a term's ratings after one of its versions, up to a later one. Undoing that version withdrew them. */
export function ratingsSince(history: History, term: Term, from: number, upTo = Infinity): RatingsChange[] {
  const versions = lineage(history.current.get(term)).filter(({ sequence }) => sequence >= from && sequence <= upTo);
  return versions.pop()?.sequence === from ? versions.map(({ ratings }) => ratings) : ['revised'];
}

/** The exclusions in force once a decision has made or lifted some. */
export function exclusionsAfter(earlier: readonly Exclusion[], decided: readonly Exclusion[]): Exclusion[] {
  const rows = byRowKey(decided);
  return [...earlier.filter((one) => !rows.has(rowKey(one))), ...decided.filter(({ isLifted }) => !isLifted)];
}

function addVersions(history: History, entry: LogEntry<RunDecision>): void {
  const { sequence, run } = entry;
  for (const { added, removed, ...update } of entry.updates) {
    const parent = history.current.get(update.term) ?? null;
    const files = [
      ...(parent?.files ?? []).filter(({ id }) => !removed.includes(id)),
      ...entry.files.filter(({ id }) => added.includes(id)),
    ];
    const exclusions = exclusionsAfter(parent?.exclusions ?? [], entry.exclusions);
    const version = { ...update, sequence, since: sequence, run, parent, files, exclusions };
    history.versions.push(version);
    history.current.set(update.term, version);
  }
}

function returnToVersions(history: History, entry: LogEntry<Rollback>): void {
  for (const { term, version: sequence } of entry.terms) {
    const version = findVersion(history, term, sequence);
    const counted = new Set(lineage(history.current.get(term)));
    for (const earlier of lineage(version)) if (!counted.has(earlier)) earlier.since = entry.sequence;
    if (version) history.current.set(term, version);
    else history.current.delete(term);
  }
  history.programme = entry.programme;
}

function endWaits(history: History, ids: string[]): void {
  history.waiting = history.waiting
    .map((wait) => ({ ...wait, files: wait.files.filter(({ id }) => !ids.includes(id)) }))
    .filter(({ files }) => files.length > 0);
}

export function applyEntry(history: History, entry: LogEntry): void {
  history.log.push(entry);
  if ('ends' in entry) endWaits(history, entry.ends);
  if ('updates' in entry) addVersions(history, entry);
  else if (entry.action === 'wait') history.waiting.push(entry);
  else if (entry.action === 'rollback' || entry.action === 'withdraw') returnToVersions(history, entry);
  else if (entry.action === 'programme') {
    history.earlierProgrammes.set(entry.run, history.programme);
    history.programme = entry.programme;
  }
}

export function replay(log: readonly LogEntry[]): History {
  const history: History = {
    log: [],
    programme: null,
    earlierProgrammes: new Map(),
    current: new Map(),
    versions: [],
    waiting: [],
  };
  for (const entry of log) applyEntry(history, entry);
  return history;
}
