import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { History } from '../../domain/history/history.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { dropKey, parseDropKey, runKeys } from '../../store/keys.ts';
import {
  appendToLog,
  findTerm,
  type ProgrammeState,
  readProgrammeState,
  updateProgrammeState,
} from '../../store/programme-state.ts';
import { type RunRecord, writeRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { Intake, type Submitted } from '../acceptance/intake.ts';
import { planRun } from '../acceptance/plan-run.ts';
import { refusedReceipts } from '../acceptance/receipts.ts';
import { MissingDrop, MustWait } from '../acceptance/refusals.ts';
import { storeRun } from '../acceptance/store-run.ts';
import { findSubmitted } from '../acceptance/uploads.ts';
import { storeWait } from '../acceptance/waits.ts';
import { readHistory } from '../queries/programmes.ts';
import type { StoredSummary } from '../queries/summary.ts';
import { endRun, type RunOutcome } from './end-run.ts';

export interface Normalized {
  /** Whether the run goes on to be scored. */
  accepted: boolean;
  /** Set if this step ended the run. */
  ended?: StoredSummary;
  missingDrop?: boolean;
}

/** Null if the run goes on. */
type Verdict = (RunOutcome & { missingDrop?: boolean }) | null;

const NO_LONGER_WAITING: Verdict = { status: 'superseded', reason: 'These files no longer wait.' };

function startRecord(request: RunRequest): RunRecord {
  const { programme, run, close, term, drops, excludes } = request;
  const named = close?.term ?? term;
  const kind = close ? 'close' : excludes ? 'exclude' : term === undefined ? 'drop' : 'retrain';
  const terms = named === undefined ? unique(drops.flatMap((key) => parseDropKey(key)?.term ?? [])) : [named];
  return { programme, run, kind, status: 'running', startedAt: new Date().toISOString(), terms };
}

/** What the log says of a run, if an earlier attempt at this step got as far as deciding it. */
function loggedVerdict({ log }: Pick<History, 'log'>, run: string): Verdict | undefined {
  for (const entry of log) {
    if (entry.action === 'wait' && entry.run === run)
      return { status: 'rejected', reason: entry.message, waiting: true };
    if ('updates' in entry && entry.run === run) {
      return entry.updates.some(({ scored }) => scored) ? null : { status: 'accepted' };
    }
  }
  return undefined;
}

/** An event may come late, and must not bring back an upload that has been decided, or rolled back, since. */
async function whyObsolete(store: Store, state: ProgrammeState, history: History, { request, uploads }: Submitted) {
  const { close, waiting, sent, programme } = request;
  if (close && findTerm(state, close.term)?.state === 'closed') return `${close.term} is already closed.`;
  if (waiting !== undefined || sent) return undefined;
  const known = history.log.flatMap((entry) => ('files' in entry ? entry.files : []));
  for (const { name, folder, version } of uploads) {
    if (known.some((file) => file.version === version && file.name === name && file.folder === folder)) {
      return 'Another run has read this version of the file.';
    }
    const object = await store.drops.head(dropKey(programme, folder, name));
    if (object?.version !== version) return 'The file was replaced while it was being read.';
  }
  return undefined;
}

/** Decides the request against one state of the programme, and changes that state. */
async function decide(store: Store, state: ProgrammeState, submitted: Submitted, intake: Intake, startedAt: string) {
  const { request, uploads } = submitted;
  const history = await readHistory(store.table, state);
  const logged = loggedVerdict(history, request.run);
  if (logged !== undefined) return logged;
  const wait = history.waiting.find(({ sequence }) => sequence === request.waiting);
  if (request.waiting !== undefined && wait?.files.length !== uploads.length) return NO_LONGER_WAITING;
  let read: Awaited<ReturnType<Intake['against']>> | undefined;
  try {
    read = await intake.against(state, history);
    const obsolete = await whyObsolete(store, state, history, submitted);
    if (obsolete) return { status: 'superseded', reason: obsolete } satisfies Verdict;
    await storeRun(read.context, await planRun(read.context, read.arrivals), startedAt);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    await store.artifacts.write(runKeys(request).receipts, refusedReceipts(uploads, error));
    if (!(error instanceof MustWait && read)) {
      const signature = { by: 'lectern', reason: `Rejected by run ${request.run}.` };
      if (wait) appendToLog(state, { action: 'decline', ends: wait.files.map(({ id }) => id) }, signature);
      return { status: 'rejected', reason: error.message, missingDrop: error instanceof MissingDrop } satisfies Verdict;
    }
    await storeWait(
      read.context,
      read.arrivals.map(({ file }) => file),
      error,
    );
  }
  const verdict = loggedVerdict({ log: state.latest }, request.run);
  // A programme file that came alone has no entry about any term.
  return verdict === undefined ? ({ status: 'accepted' } satisfies Verdict) : verdict;
}

async function verdictOn(store: Store, request: RunRequest, startedAt: string, deployed?: Programme): Promise<Verdict> {
  const state = await readProgrammeState(store.table, request.programme);
  if (state.format1 === 'unmigrated') {
    await (await import('../../store/migration/migrate.ts')).migrate(store, request.programme);
  }
  const history = request.waiting === undefined ? undefined : await readHistory(store.table, state);
  const found = await findSubmitted(store, request, history?.waiting ?? []);
  if (!found) {
    const logged = history && loggedVerdict(history, request.run);
    return logged === undefined ? NO_LONGER_WAITING : logged;
  }
  const submitted = { ...found, deployed };
  const intake = new Intake(store, submitted);
  return updateProgrammeState(store.table, request.programme, (now) =>
    decide(store, now, submitted, intake, startedAt),
  );
}

/** Reads the run's files and accepts them all, or ends the run and changes no term. Safe to repeat. */
export async function normalize(store: Store, request: RunRequest, deployed?: Programme): Promise<Normalized> {
  const record = startRecord(request);
  if (!(await writeRun(store.table, record, { unlessEnded: true }))) return { accepted: false };
  const verdict = await verdictOn(store, request, record.startedAt, deployed);
  if (verdict === null) return { accepted: true };
  const { missingDrop, ...outcome } = verdict;
  return { accepted: false, ended: await endRun(store, request, outcome), missingDrop };
}
