import { backOff } from './back-off.ts';
import { PROGRAMMES } from './partitions.ts';
import type { Table } from './table.ts';

const ATTEMPTS = 40;

export interface TermPointer {
  term: string;
  /** The run whose scores are published. */
  run: string | null;
  /** When `run` was accepted. Only a run accepted later may take its place. */
  sequence: number;
  /** `closing` takes no more drops, but has yet to publish its closing run. */
  state: 'open' | 'closing' | 'closed';
}

export interface CurrentModel {
  /** The run whose search found it. */
  run: string;
  sequence: number;
  /** The latest term that its search could see. */
  through: string;
  /** Whether a term was closed with it. From then on only another close replaces it. */
  confirmed: boolean;
  /** Hashes of what it was made from: the programme file, that with the command's options, and the ratings. */
  basis: { programme: string; options: string; ratings: string };
}

export interface LogEntry {
  action: 'close' | 'reopen' | 'rollback' | 'erase';
  by: string;
  at: string;
  term?: string;
  run?: string;
}

/** Everything about a programme that changes, in one item, so that each change is one conditional write. */
export interface ProgrammeState {
  programme: string;
  revision: number;
  /** Counts accepted runs and rollbacks. */
  sequence: number;
  /** The artifact that lists the current drops. */
  ledger: string | null;
  model: CurrentModel | null;
  terms: TermPointer[];
  /** Drops held back by closed terms. */
  waiting: { key: string; terms: string[] }[];
  log: LogEntry[];
}

export async function readProgrammeState(table: Table, programme: string): Promise<ProgrammeState> {
  const state = await table.get<ProgrammeState>({ pk: PROGRAMMES, sk: programme });
  return state ?? { programme, revision: 0, sequence: 0, ledger: null, model: null, terms: [], waiting: [], log: [] };
}

export function listProgrammeStates(table: Table): Promise<ProgrammeState[]> {
  return table.query<ProgrammeState>(PROGRAMMES);
}

/**
 * Lets `change` edit the state in place, and stores the result unless somebody else got there first.
 * In that case `change` runs again on their state, so it must be safe to repeat.
 */
export async function updateProgrammeState<Result>(
  table: Table,
  programme: string,
  change: (state: ProgrammeState) => Result | Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const state = await readProgrammeState(table, programme);
    const before = JSON.stringify(state);
    const result = await change(state);
    // A first state is stored as it is, so that a programme whose every drop was rejected can be found.
    if (JSON.stringify(state) === before && state.revision > 0) return result;
    const unchanged = { attribute: 'revision', equals: state.revision++ };
    if (await table.put({ pk: PROGRAMMES, sk: programme }, state, unchanged)) return result;
    await backOff(attempt);
  }
  throw new Error(`Other writers changed the programme ${ATTEMPTS} times in a row.`);
}

export function findTerm(state: ProgrammeState, term: string): TermPointer | undefined {
  return state.terms.find((pointer) => pointer.term === term);
}

/** The term's pointer, added to the state if it has none. */
export function ensureTerm(state: ProgrammeState, term: string): TermPointer {
  const pointer = findTerm(state, term) ?? { term, run: null, sequence: 0, state: 'open' };
  if (!state.terms.includes(pointer)) state.terms.push(pointer);
  return pointer;
}
