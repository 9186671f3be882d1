import pMap from 'p-map';
import { unique } from '../../domain/common/collections.ts';
import { modelsInLine } from '../../domain/history/current-model.ts';
import { findVersion, type History, lineage, ratingsSince } from '../../domain/history/history.ts';
import { type LogEntry, ROSTERS } from '../../domain/history/log.ts';
import type { Term } from '../../domain/term.ts';
import { dropName, runKeys } from '../../store/keys.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import { readRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { TRANSFERS_AT_ONCE } from '../../store/term-data.ts';
import { readHistory } from './programmes.ts';

export interface LogLine extends Pick<LogEntry, 'sequence' | 'at' | 'by' | 'action' | 'reason'> {
  term?: Term;
  run?: string;
  files?: string[];
}

const listed = (terms: Term[]) => terms.filter((term) => term !== ROSTERS).join(', ') || undefined;

function logLines(entry: LogEntry): LogLine[] {
  const { sequence, at, by, action, reason } = entry;
  const line = { sequence, at, by, action, reason };
  if ('updates' in entry) {
    const term = listed(entry.updates.map((update) => update.term));
    const [exclusion] = entry.exclusions;
    const why = exclusion ? `${exclusion.isLifted ? 'Lifted: ' : ''}${exclusion.reason}` : reason;
    return [{ ...line, reason: why, term, run: entry.run, files: entry.files.map(dropName) }];
  }
  switch (entry.action) {
    case 'wait':
      return [{ ...line, term: listed(entry.terms), run: entry.run, files: entry.files.map(dropName) }];
    case 'rollback':
    case 'withdraw':
      return entry.terms.map(({ term, run }) => ({ ...line, term: listed([term]), run: run ?? undefined }));
    case 'programme':
      return [{ ...line, run: entry.run }];
    case 'reopen':
    case 'release':
      return [{ ...line, term: entry.term }];
    default:
      return [line];
  }
}

/** For each term whose latest data is not published: the run that ended without publishing it, and the files at stake. */
export async function heldRuns({ table }: Pick<Store, 'table'>, state: ProgrammeState, history: History) {
  const behind = state.terms.flatMap(({ term, sequence }) => {
    const latest = lineage(history.current.get(term)).find(({ scored }) => scored);
    if (!latest || latest.sequence <= sequence) return [];
    const published = findVersion(history, term, sequence)?.files ?? [];
    const files = latest.files.filter(({ id }) => !published.some((file) => file.id === id));
    return { run: latest.run, term, files: files.map(dropName) };
  });
  const runs = await Promise.all(
    [...Map.groupBy(behind, ({ run }) => run)].map(async ([run, terms]) => ({
      run,
      status: (await readRun(table, { programme: state.programme, run }))?.status,
      terms: terms.map(({ term }) => term),
      files: unique(terms.flatMap(({ files }) => files)),
    })),
  );
  return runs.filter(({ status }) => status === 'held' || status === 'failed');
}

/** The terms whose published scores come from a model that learned another term's ratings, since withdrawn or corrected. */
export async function outdatedTerms({ artifacts, table }: Omit<Store, 'drops'>, state: ProgrammeState) {
  const history = await readHistory(table, state);
  const published = new Map(state.terms.map(({ term, sequence }) => [term, sequence]));
  const revisedIn = async (run: string) => {
    const { basis } = await artifacts.read(runKeys({ programme: state.programme, run }).manifest);
    const isRevised = ({ term, version }: { term: Term; version: number }) =>
      ratingsSince(history, term, version, published.get(term) ?? 0).includes('revised');
    return [run, basis?.terms.filter(isRevised) ?? []] as const;
  };
  const runs = unique(state.terms.flatMap(({ model }) => (model?.through ? model.run : [])));
  const revised = new Map(await pMap(runs, revisedIn, { concurrency: TRANSFERS_AT_ONCE }));
  return state.terms
    .filter(({ term, model }) => model && revised.get(model.run)?.some((other) => other.term !== term))
    .map(({ term }) => term);
}

/** A programme's terms in time order, its current model, what needs the office's attention, and its log. */
export async function programmeStatus(store: Pick<Store, 'table'>, state: ProgrammeState) {
  const history = await readHistory(store.table, state);
  const filesOf = (term: Term) => history.current.get(term)?.files.map(dropName) ?? [];
  const [current] = modelsInLine(state.terms);
  return {
    programme: state.programme,
    terms: state.terms.map(({ term, state, run, released }) => ({ term, state, run, released, files: filesOf(term) })),
    rosters: filesOf(ROSTERS),
    model: current ? { run: current.model.run, through: current.model.through } : null,
    held: await heldRuns(store, state, history),
    waiting: history.waiting.flatMap(({ sequence, files, terms, why, message }) =>
      files.map((file) => ({ id: sequence, file: dropName(file), terms, why, reason: message })),
    ),
    log: history.log.flatMap(logLines),
  };
}
