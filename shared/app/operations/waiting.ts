/** The office's answer to files that wait. */
import { posix } from 'node:path';
import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { History } from '../../domain/history/history.ts';
import { type RunRequest, runId } from '../../domain/run/run.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import { dropName } from '../../store/keys.ts';
import { appendToLog, readProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { readHistory } from '../queries/programmes.ts';
import { type Decision, decide, requestFor } from './decision.ts';

/** Which waiting files are meant. Without any of these, all that wait. Files that were sent together stay together. */
export interface WaitingOrder extends Decision {
  file?: string;
  term?: Term;
  /** The number that `status` gives them. */
  waiting?: number;
}

type Waits = History['waiting'];

const namesOf = (waits: Waits) => waits.flatMap(({ files }) => files.map(dropName));

function chooseWaits(waits: Waits, { file, term, waiting }: WaitingOrder): Waits {
  const isNamed = (one: Waits[number]['files'][number]) =>
    file === undefined ||
    [dropName(one), one.name, posix.basename(one.name)].includes(file) ||
    one.name === posix.basename(file);
  const chosen = waits.filter(
    (wait) =>
      (waiting ?? wait.sequence) === wait.sequence &&
      (term === undefined || wait.terms.some((other) => sameTerm(other, term))) &&
      wait.files.some(isNamed),
  );
  if (chosen.length > 0) return chosen;
  throw new Rejection(
    waits.length === 0 ? 'No file is waiting.' : `No such file waits. These do: ${quoted(namesOf(waits))}.`,
  );
}

/** One run for each, so that a bad file holds up no other. The same decision gives the same ids, in the files' order. */
export function requestsForWaits(
  store: Pick<Store, 'artifacts'>,
  order: Decision,
  waits: Waits,
  fields: Partial<RunRequest>,
) {
  const first = order.id ?? runId();
  const idOf = (sequence: number) => `${first}-${String(sequence).padStart(6, '0')}`;
  return Promise.all(
    waits.map(({ sequence }) => requestFor(store, { ...order, id: idOf(sequence) }, { ...fields, waiting: sequence })),
  );
}

/** The runs that take waiting files, however much they withdraw. */
export async function acceptWaiting(store: Omit<Store, 'drops'>, order: WaitingOrder): Promise<RunRequest[]> {
  const { waiting } = await readHistory(store.table, await readProgrammeState(store.table, order.programme));
  const chosen = chooseWaits(waiting, order);
  const acceptable = chosen.filter(({ why }) => why === 'withdraws');
  if (acceptable.length > 0) return requestsForWaits(store, order, acceptable, { replace: true });
  const [{ terms }] = chosen;
  throw new Rejection(`${quoted(namesOf([chosen[0]]))} waits for ${terms.join(', ')} to be reopened, which runs it.`);
}

/** Discards waiting files, and returns their names. */
export function declineWaiting(store: Pick<Store, 'table'>, order: WaitingOrder): Promise<string[]> {
  return decide(store, order, ({ state, history, signature, repeated }) => {
    if (repeated) return [];
    const chosen = chooseWaits(history.waiting, order);
    const ends = chosen.flatMap(({ files }) => files.map(({ id }) => id));
    appendToLog(state, { action: 'decline', ends }, signature);
    return namesOf(chosen);
  });
}
