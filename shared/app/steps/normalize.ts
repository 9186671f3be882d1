import { isDeepStrictEqual } from 'node:util';
import { type Problem, Rejection } from '../../domain/common/rejection.ts';
import { DEFAULT_PROGRAMME, type Programme } from '../../domain/programme/programme.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { checkProgramme } from '../../learning/search/checks.ts';
import { parseDropKey, runKeys } from '../../store/keys.ts';
import { dropName, readLedger } from '../../store/ledger.ts';
import type { ObjectInfo } from '../../store/objects.ts';
import {
  findTerm,
  type ProgrammeState,
  readProgrammeState,
  updateProgrammeState,
} from '../../store/programme-state.ts';
import { writeRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { rejectedReceipt } from '../../views/text/receipt.ts';
import type { StoredSummary } from '../queries/results.ts';
import { type Arrival, accept, MissingDrop } from './accept.ts';
import { ClosedTerms } from './closed-terms.ts';
import { DropReader } from './drop-reader.ts';
import { endRun } from './end-run.ts';
import { withOptions } from './source.ts';

export interface Intake {
  accepted: boolean;
  /** Set if this step ended the run. */
  ended?: StoredSummary;
  missingDrop?: boolean;
}

type Found = { key: string; object: ObjectInfo }[];

/** The programme file deployed with the stack; else the command's; else the last one used; else the defaults. */
async function programmeFor(
  { artifacts, table }: Store,
  request: RunRequest,
  deployed?: Programme,
): Promise<Programme> {
  const given = request.configured ? await artifacts.read(runKeys(request).config) : undefined;
  const plain = (programme: Programme) => JSON.parse(JSON.stringify(programme));
  if (deployed && given && !isDeepStrictEqual(plain(deployed), plain(given))) {
    throw new Rejection('This programme is deployed with another programme file. Deploy the new one instead.');
  }
  const chosen =
    deployed ?? given ?? (await readLedger(artifacts, await readProgrammeState(table, request.programme)))?.programme;
  return chosen ?? { ...DEFAULT_PROGRAMME, name: request.programme };
}

/** Reads every file, so that one rejection lists the problems of them all. */
async function readAll(reader: DropReader, found: Found): Promise<Arrival['drops']> {
  const drops: Arrival['drops'] = [];
  const problems: Problem[] = [];
  for (const { key, object } of found) {
    try {
      drops.push({ entry: await reader.read(key, object), version: object.version });
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new Rejection(problems);
  return drops;
}

async function whyObsolete({ drops }: Store, state: ProgrammeState, { close }: RunRequest, found: Found) {
  if (close && findTerm(state, close.term)?.state === 'closed') return `${close.term} is already closed.`;
  for (const { key, object } of found) {
    if ((await drops.head(key))?.version !== object.version) return 'The file was replaced while it was being read.';
  }
  return undefined;
}

function stopWaiting(state: ProgrammeState, { drops }: RunRequest): void {
  state.waiting = state.waiting.filter(({ key }) => !drops.includes(key));
}

async function reject(store: Store, request: RunRequest, found: Found, rejection: Rejection): Promise<Intake> {
  await updateProgrammeState(store.table, request.programme, (state) => {
    stopWaiting(state, request);
    if (rejection instanceof ClosedTerms)
      state.waiting.push(...found.map(({ key }) => ({ key, terms: rejection.terms })));
  });
  const receipts = found.map(({ key, object }) => ({
    drop: key,
    version: object.version,
    text: rejectedReceipt(dropName(key), rejection.problems),
  }));
  const ended = await endRun(store, request, { status: 'rejected', reason: rejection.message, receipts });
  return { accepted: false, ended, missingDrop: rejection instanceof MissingDrop };
}

async function supersede(store: Store, request: RunRequest, reason: string): Promise<Intake> {
  return { accepted: false, ended: await endRun(store, request, { status: 'superseded', reason, receipts: [] }) };
}

async function acceptDrops(store: Store, request: RunRequest, found: Found, startedAt: string, programme: Programme) {
  checkProgramme(withOptions(programme, request.options));
  const reader = new DropReader(store, request, programme);
  const drops = await readAll(reader, found);
  const outcome = await updateProgrammeState(store.table, request.programme, async (state) => {
    const obsolete = await whyObsolete(store, state, request, found);
    if (obsolete) return obsolete;
    stopWaiting(state, request);
    return accept(store.artifacts, state, { request, reader, drops });
  });
  if (typeof outcome === 'string') return supersede(store, request, outcome);
  const keys = runKeys(request);
  await store.artifacts.write(keys.history, outcome.history);
  await store.artifacts.write(keys.setup, { ...outcome.setup, startedAt });
  return { accepted: true };
}

/** Reads the run's drops and accepts them all, or ends the run and changes nothing. Safe to repeat. */
export async function normalize(store: Store, request: RunRequest, deployed?: Programme): Promise<Intake> {
  const { programme, run, close, drops } = request;
  const startedAt = new Date().toISOString();
  const terms = close ? [close.term] : [...new Set(drops.flatMap((key) => parseDropKey(key)?.term ?? []))];
  const record = { programme, run, kind: close ? 'close' : 'drop', status: 'running', startedAt, terms } as const;
  if (!(await writeRun(store.table, record, { unlessEnded: true }))) return { accepted: false };

  const found: Found = [];
  for (const key of drops) {
    const object = await store.drops.head(key);
    if (object) found.push({ key, object });
  }
  try {
    if (found.length < drops.length) throw new Rejection('A file was deleted before it could be read.');
    return await acceptDrops(store, request, found, startedAt, await programmeFor(store, request, deployed));
  } catch (error) {
    if (error instanceof Rejection) return reject(store, request, found, error);
    throw error;
  }
}
