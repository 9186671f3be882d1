import { Rejection } from '../../domain/common/rejection.ts';
import { type History, lineage, type Version } from '../../domain/history/history.ts';
import { ROSTERS, type Rollback } from '../../domain/history/log.ts';
import { programmeAfter, type Targets, undoLatest } from '../../domain/history/undo.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import { appendToLog, emptyPointer, findTerm, type ProgrammeState, sortTerms } from '../../store/programme-state.ts';
import { listRuns, type RunRecord } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { readTermModel } from '../../store/term-model.ts';
import { currentProgramme } from '../queries/programmes.ts';
import type { Publication } from './announce.ts';
import { type Decision, decide, requirePointer } from './decision.ts';

export interface RollbackOrder extends Decision {
  /** The run to return to. Without it, the latest decision that changed something is undone. */
  run?: string;
  /** Only this term. */
  term?: Term;
  /** Takes back all of the term's files. */
  withdraw?: boolean;
}

const isPublishable = (record?: RunRecord) =>
  record?.counts !== undefined && (record.status === 'published' || record.status === 'superseded');

function versionsOfRun(
  history: History,
  record: RunRecord | undefined,
  { programme, run, term }: RollbackOrder,
): Targets {
  if (!record) throw new Rejection(`The programme "${programme}" has no run ${run}.`);
  if (!isPublishable(record) && record.status !== 'accepted') {
    throw new Rejection(`Run ${run} is ${record.status}, and has no scores to publish.`);
  }
  const versions = history.versions.filter((version) => version.run === run && (version.scored || version.changed));
  const wanted = versions.filter((version) => term === undefined || sameTerm(version.term, term));
  if (wanted.length === 0) throw new Rejection(`Run ${run} did not score ${term ?? 'anything'}.`);
  return new Map(wanted.map((version) => [version.term, version]));
}

function targetsOf(state: ProgrammeState, history: History, records: Map<string, RunRecord>, order: RollbackOrder) {
  if (order.withdraw && (order.run !== undefined || order.term === undefined)) {
    throw new Rejection('--withdraw takes --term, and no run.');
  }
  if (order.run !== undefined) return versionsOfRun(history, records.get(order.run), order);
  const term = order.term === undefined ? undefined : requirePointer(state, order.term).term;
  const targets: Targets = order.withdraw && term ? new Map([[term, null]]) : undoLatest(history, term);
  if (targets.size === 0) throw new Rejection('There is nothing to roll back.');
  return targets;
}

/** Points a term at a scored version, or at nothing. */
async function returnTo({ artifacts }: Omit<Store, 'drops'>, state: ProgrammeState, term: Term, published?: Version) {
  const pointer = findTerm(state, term) ?? emptyPointer(term);
  if (!state.terms.includes(pointer)) state.terms.push(pointer);
  const { run = null, sequence = 0 } = published ?? {};
  const model = run === null ? null : await readTermModel(artifacts, { programme: state.programme, run, term });
  Object.assign(pointer, { run, sequence, model });
}

function publicationsOf(programme: string, { terms }: Rollback): Publication[] {
  const byRun = Map.groupBy(
    terms.filter(({ term }) => term !== ROSTERS),
    ({ run }) => run,
  );
  return [...byRun].map(([run, all]) => ({ programme, run, terms: all.map(({ term }) => term) }));
}

/** Returns terms to earlier versions, with their files, scores, model and programme file. Says what is now published. */
export function rollback(store: Omit<Store, 'drops'>, order: RollbackOrder): Promise<Publication[]> {
  const { programme, withdraw } = order;
  return decide(store, order, async ({ state, history, signature, repeated }) => {
    if (repeated?.action === 'rollback' || repeated?.action === 'withdraw') return publicationsOf(programme, repeated);
    const records = new Map((await listRuns(store.table, programme)).map((record) => [record.run, record]));
    const targets = targetsOf(state, history, records, order);
    const frozen = state.terms.find((pointer) => targets.has(pointer.term) && pointer.state !== 'open');
    if (frozen)
      throw new Rejection(`${frozen.term} is ${frozen.state === 'closing' ? 'being ' : ''}closed. Reopen it first.`);

    const terms: Rollback['terms'] = [];
    for (const [term, version] of targets) {
      const isPublished = ({ run }: Version) => run === findTerm(state, term)?.run || isPublishable(records.get(run));
      const published = lineage(version).find((one) => one.scored && isPublished(one));
      terms.push({ term, version: version?.sequence ?? null, run: published?.run ?? null });
      if (term === ROSTERS) state.rosters = version?.files ?? [];
      else if (version) await returnTo(store, state, term, published);
      else state.terms = state.terms.filter((pointer) => pointer.term !== term);
    }
    if (!withdraw) state.config = programmeAfter(history, targets);
    sortTerms(state, await currentProgramme(store.artifacts, state));
    const entry: Rollback = { action: withdraw ? 'withdraw' : 'rollback', terms, programme: state.config };
    appendToLog(state, entry, signature);
    return publicationsOf(programme, entry);
  });
}
