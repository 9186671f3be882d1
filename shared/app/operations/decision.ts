/** What all operations share: who decided and why, and doing nothing twice. */
import { Rejection } from '../../domain/common/rejection.ts';
import type { History } from '../../domain/history/history.ts';
import type { Exclusion, LogEntry, Signature } from '../../domain/history/log.ts';
import { type RunRequest, runId } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import { runKeys } from '../../store/keys.ts';
import { findTerm, type ProgrammeState, type TermPointer, updateProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { readHistory } from '../queries/programmes.ts';

const MAX_REASON_LENGTH = 2000;

/** `id` is a `runId()`. A decision that is sent again with the same one changes nothing more. */
export interface Decision extends Signature {
  programme: string;
}

/** A decision's reason on one line, or undefined if it gives none. */
export function reasonOf({ reason }: Decision): string | undefined {
  if (reason && reason.length > MAX_REASON_LENGTH) {
    throw new Rejection(`A reason may have ${MAX_REASON_LENGTH} characters at most.`);
  }
  return reason?.replace(/\s+/g, ' ').trim() || undefined;
}

/** The request of a decision's run. What may name a person is stored with the run, and kept out of the request. */
export async function requestFor(
  { artifacts }: Pick<Store, 'artifacts'>,
  decision: Decision,
  fields: Partial<RunRequest>,
  exclusions: Exclusion[] = [],
): Promise<RunRequest> {
  const { programme, by, id = runId() } = decision;
  const request = { programme, run: id, drops: [], by, ...fields };
  const reason = reasonOf(decision);
  if (reason === undefined && exclusions.length === 0) return request;
  await artifacts.write(runKeys(request).annotation, { reason, exclusions });
  return { ...request, annotated: true };
}

export interface Situation {
  state: ProgrammeState;
  history: History;
  signature: Signature;
  /** The entry that this very decision has already made, if it has. */
  repeated?: LogEntry;
}

/** Carries out a decision that needs no run. `change` edits the state, and may be called again if another writer wins. */
export function decide<Result>(
  { table }: Pick<Store, 'table'>,
  decision: Decision,
  change: (situation: Situation) => Result | Promise<Result>,
): Promise<Result> {
  const { programme, by, id } = decision;
  const signature = { by, id, reason: reasonOf(decision) };
  return updateProgrammeState(table, programme, async (state) => {
    const history = await readHistory(table, state);
    const repeated = id === undefined ? undefined : history.log.find((entry) => entry.id === id);
    return change({ state, history, signature, repeated });
  });
}

export function requirePointer(state: ProgrammeState, term: Term): TermPointer {
  const pointer = findTerm(state, term);
  if (pointer) return pointer;
  const known = state.terms.map((other) => other.term).join(', ');
  throw new Rejection(`The programme "${state.programme}" has no term "${term}".${known && ` It has: ${known}.`}`);
}
