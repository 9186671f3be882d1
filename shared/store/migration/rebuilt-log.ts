import { unique } from '../../domain/common/collections.ts';
import { applyEntry, counts, type History, replay, type Version } from '../../domain/history/history.ts';
import type { Action, RunDecision, TermUpdate } from '../../domain/history/log.ts';
import type { Term } from '../../domain/term.ts';
import type { FilesThen } from './convert-files.ts';
import type { Format1State } from './format-1.ts';

export interface Stamp {
  by: string;
  at: string;
}

/** The log that a format 1 programme would have had, put together from its runs, its ledgers and its own short log. */
export class RebuiltLog {
  readonly history: History = replay([]);
  /** Each term's published run, so far. */
  readonly lastPublished = new Map<Term, string | null>();

  add(action: Action, { by, at }: Stamp): number {
    const sequence = this.history.log.length + 1;
    applyEntry(this.history, { ...action, by, at, sequence });
    return sequence;
  }

  versionOf(run: string | null | undefined, term: Term): Version | undefined {
    return this.history.versions.find((version) => version.run === run && version.term === term);
  }

  /** What must be added to and removed from a term's files to give those of a ledger, in its order. */
  fileChanges(term: Term, { files }: FilesThen): Pick<TermUpdate, 'added' | 'removed'> {
    const now = this.history.current.get(term)?.files.map(({ id }) => id) ?? [];
    const then = files.filter(({ terms }) => terms.includes(term)).map(({ file }) => file.id);
    const common = now.filter((id) => then.includes(id));
    const kept = common.every((id, i) => id === then[i]) ? common : [];
    return { added: then.slice(kept.length), removed: now.filter((id) => !kept.includes(id)) };
  }

  addRun(action: RunDecision['action'], run: string, then: FilesThen, updates: TermUpdate[], stamp: Stamp): number {
    const { programme } = then;
    if (programme !== this.history.programme) this.add({ action: 'programme', run, programme }, stamp);
    const files = then.files
      .map(({ file }) => file)
      .filter(({ id }) => updates.some(({ added }) => added.includes(id)));
    return this.add({ action, run, files, updates, exclusions: [], ends: [] }, stamp);
  }

  addRollback(term: Term, run: string | null, stamp: Stamp): void {
    const version = this.versionOf(run, term);
    if (run !== null && !version) return;
    this.lastPublished.set(term, run);
    const terms = [{ term, version: version?.sequence ?? null, run }];
    this.add({ action: run === null ? 'withdraw' : 'rollback', terms, programme: this.history.programme }, stamp);
  }

  addOldEntry(entry: Format1State['log'][number]): void {
    const { action, term = '', run = null } = entry;
    if (action === 'rollback') this.addRollback(term, run, entry);
    else if (action === 'reopen') this.add({ action, term }, entry);
    else if (action === 'erase') this.add({ action }, entry);
  }

  /** Makes the log end where format 1 stood, whatever a killed run or a race left unrecorded. */
  reconcile({ terms: pointers }: Format1State, now: FilesThen, stamp: Stamp): void {
    for (const { term, run } of pointers) {
      const version = this.versionOf(run, term);
      if (version && !counts(this.history, term, version.sequence)) this.addRollback(term, run, stamp);
    }
    const terms = unique([...this.history.current.keys(), ...now.files.flatMap((file) => file.terms)]);
    const updates = terms.flatMap((term): TermUpdate[] => {
      const changes = this.fileChanges(term, now);
      if (changes.added.length + changes.removed.length === 0) return [];
      return [
        { term, ...changes, programme: now.programme, data: null, changed: true, scored: false, ratings: 'revised' },
      ];
    });
    if (updates.length > 0) this.addRun('accept', 'migration', now, updates, stamp);
    else if (now.programme !== this.history.programme) {
      this.add({ action: 'programme', run: 'migration', programme: now.programme }, stamp);
    }
  }
}
