import { Rejection } from '../../domain/common/rejection.ts';
import { type RunRef, runId } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import { readLedger, withTermsFrom } from '../../store/ledger.ts';
import {
  type CurrentModel,
  findTerm,
  type ProgrammeState,
  type TermPointer,
  updateProgrammeState,
} from '../../store/programme-state.ts';
import { listRuns, type RunRecord } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import type { Publication } from './announce.ts';

export interface Rollback {
  programme: string;
  /** The run to republish. By default, the one published before the term's current run. */
  run?: string;
  /** By default, all of the run's terms, or else those of the latest published run. */
  term?: string;
  /** Publish no run at all for the term. */
  withdraw?: boolean;
  by: string;
}

function namedTarget(records: RunRecord[], { programme, run, term }: Rollback): Publication {
  const record = records.find((candidate) => candidate.run === run);
  if (!record) throw new Rejection(`The programme "${programme}" has no run ${run}.`);
  if (!record.counts || (record.status !== 'published' && record.status !== 'superseded')) {
    throw new Rejection(`Run ${run} is ${record.status}, and has no scores to publish.`);
  }
  if (term !== undefined && !record.terms.includes(term)) throw new Rejection(`Run ${run} did not score ${term}.`);
  return { programme, run: record.run, terms: term === undefined ? record.terms : [term] };
}

function previousTarget(
  records: RunRecord[],
  state: ProgrammeState,
  { programme, term, withdraw }: Rollback,
): Publication {
  const pointers = state.terms.filter((pointer) => pointer.run && (term ?? pointer.term) === pointer.term);
  const latest = pointers.sort((a, b) => a.sequence - b.sequence).at(-1);
  if (!latest) throw new Rejection(`Nothing is published${term === undefined ? '' : ` for ${term}`}.`);
  const terms = pointers.filter(({ run }) => run === latest.run).map((pointer) => pointer.term);
  if (withdraw) return { programme, run: null, terms };
  const earlier = records.slice(
    0,
    records.findIndex(({ run }) => run === latest.run),
  );
  const record = earlier.findLast(
    (run) => run.status === 'published' && terms.every((name) => run.terms.includes(name)),
  );
  if (!record) throw new Rejection(`No earlier run published ${terms.join(', ')}. Name a run, or use --withdraw.`);
  return { programme, run: record.run, terms };
}

function openPointer(state: ProgrammeState, term: string): TermPointer {
  const pointer = findTerm(state, term);
  if (pointer?.state !== 'open') throw new Rejection(`${term} is closed. Reopen it first.`);
  return pointer;
}

/** The model that scored a run, as the programme's current one. */
async function modelOf(artifacts: Artifacts, ref: RunRef, sequence: number): Promise<CurrentModel | null> {
  const { modelRun: run } = await artifacts.read(runKeys(ref).choice);
  const { source, terms, close, basis } = await artifacts.read(runKeys({ ...ref, run }).setup);
  return source === 'fce'
    ? null
    : { run, sequence, through: terms[terms.length - 1], confirmed: Boolean(close), basis };
}

/** Republishes an earlier run, and puts the terms' drops and the current model back as they were then. */
export async function rollback({ artifacts, table }: Store, order: Rollback): Promise<Publication> {
  const { programme, by } = order;
  const records = await listRuns(table, programme);
  return updateProgrammeState(table, programme, async (state) => {
    const target = order.run === undefined ? previousTarget(records, state, order) : namedTarget(records, order);
    const { run, terms } = target;
    const pointers = terms.map((term) => openPointer(state, term));
    const sequence = ++state.sequence;
    const setup = run === null ? undefined : await artifacts.read(runKeys({ programme, run }).setup);
    const then = setup ? (await artifacts.read(setup.ledger)).drops : [];
    const now = await readLedger(artifacts, state);
    if (!now) throw new Error('A programme with published terms has no ledger.');
    const ledger = runKeys({ programme, run: runId() }).ledger(sequence);
    await artifacts.write(ledger, { ...now, drops: withTermsFrom(now.drops, then, terms) });
    state.ledger = ledger;

    const found = records.find((record) => record.run === state.model?.run);
    if (found?.terms.some((term) => terms.includes(term)) && found.run !== run) {
      state.model = run === null ? null : await modelOf(artifacts, { programme, run }, sequence);
    }
    const at = new Date().toISOString();
    for (const pointer of pointers) {
      Object.assign(pointer, { run, sequence });
      state.log.push({ action: 'rollback', by, at, term: pointer.term, run: run ?? undefined });
    }
    return target;
  });
}
