import * as z from 'zod/mini';
import type { TermModel } from '../domain/history/current-model.ts';
import type { Action, LogEntry, SentFile, Signature } from '../domain/history/log.ts';
import { inTimeOrder, sameTerm, type Term, type TermOrder } from '../domain/term.ts';
import { backOff } from './back-off.ts';
import { itemKind } from './item-kind.ts';
import { writeLogItems } from './log-items.ts';
import { PROGRAMMES } from './partitions.ts';
import { logEntry, sentFile } from './schemas/log.ts';
import type { Table } from './table.ts';

const ATTEMPTS = 40;

export interface TermPointer {
  term: Term;
  /** The run whose scores are published. */
  run: string | null;
  /** Of that run's entry in the log. Only a run accepted later may take its place. */
  sequence: number;
  model: TermModel | null;
  /** `closing` takes no more files, but has yet to publish its closing run. */
  state: 'open' | 'closing' | 'closed';
  /** Whether it has ever been closed. From then on it keeps its model and its programme file. */
  wasClosed: boolean;
  released: boolean;
}

/** What readers need of a programme, in one item, so that each change is one conditional write. */
export interface ProgrammeState {
  programme: string;
  revision: number;
  /** The number of entries in the log. */
  sequence: number;
  /** The latest decision's entries. They move to items of their own before the next decision is stored. */
  latest: LogEntry[];
  /** The id of the programme file in force. */
  config: string | null;
  /** Oldest first. */
  terms: TermPointer[];
  /** The rosters that count, oldest first. */
  rosters: SentFile[];
  /** Set while format 1 has left work: `unmigrated` until its migration ends, then `leftovers` until they are deleted. */
  format1?: 'unmigrated' | 'leftovers';
}

export const stateKey = (programme: string) => ({ pk: PROGRAMMES, sk: programme });

export const PROGRAMME_STATE = itemKind<ProgrammeState>({
  name: 'programme state',
  personal: 'marked',
  schema: z.object({
    programme: z.string(),
    revision: z.number(),
    sequence: z.number(),
    latest: z.array(logEntry),
    config: z.nullable(z.string()),
    terms: z.array(
      z.object({
        term: z.string(),
        run: z.nullable(z.string()),
        sequence: z.number(),
        model: z.nullable(
          z.object({
            run: z.string(),
            through: z.nullable(z.string()),
            isChallenger: z.boolean(),
            isWorse: z.boolean(),
          }),
        ),
        state: z.enum(['open', 'closing', 'closed']),
        wasClosed: z.boolean(),
        released: z.boolean(),
      }),
    ),
    rosters: z.array(sentFile),
  }),
  find: async ({ table }, programme) => [
    { key: stateKey(programme), content: await readProgrammeState(table, programme) },
  ],
});

function emptyState(programme: string): ProgrammeState {
  return { programme, revision: 0, sequence: 0, latest: [], config: null, terms: [], rosters: [] };
}

export function emptyPointer(term: Term): TermPointer {
  return { term, run: null, sequence: 0, model: null, state: 'open', wasClosed: false, released: false };
}

/** Of a format 1 item, this gives the terms' runs and states. The rest comes with its migration. */
function toState(item: ProgrammeState & { format?: number }): ProgrammeState {
  if (item.format === undefined) return PROGRAMME_STATE.check(item);
  const pointers = new Map(item.terms.map(({ term, run, state }) => [term, { ...emptyPointer(term), run, state }]));
  const terms = inTimeOrder(pointers.keys(), {}).flatMap((term) => pointers.get(term) ?? []);
  return { ...emptyState(item.programme), revision: item.revision, terms, format1: 'unmigrated' };
}

export async function readProgrammeState(table: Table, programme: string): Promise<ProgrammeState> {
  const item = await table.get<ProgrammeState>(stateKey(programme));
  return item ? toState(item) : emptyState(programme);
}

export async function listProgrammeStates(table: Table): Promise<ProgrammeState[]> {
  return (await table.query<ProgrammeState>(PROGRAMMES)).map(toState);
}

/** Stores the state unless somebody else has stored one since it was read, and says whether it did. */
export function replaceState(table: Table, state: ProgrammeState): Promise<boolean> {
  const unchanged = { attribute: 'revision', equals: state.revision };
  return table.put(stateKey(state.programme), { ...state, revision: state.revision + 1 }, unchanged);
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
    if (state.format1 === 'unmigrated') throw new Error('The state has format 1. "lectern status" migrates it.');
    const [before, { sequence }] = [JSON.stringify(state), state];
    const result = await change(state);
    // A first state is stored as it is, so that a programme whose every file was rejected can be found.
    if (JSON.stringify(state) === before && state.revision > 0) return result;
    if (state.sequence > sequence) {
      const earlier = state.latest.filter((entry) => entry.sequence <= sequence);
      await writeLogItems(table, programme, earlier);
      state.latest = state.latest.slice(earlier.length);
    }
    if (await replaceState(table, state)) return result;
    await backOff(attempt);
  }
  throw new Error(`Other writers changed the programme ${ATTEMPTS} times in a row.`);
}

/** Adds an entry to the log, as part of an `updateProgrammeState`. */
export function appendToLog(state: ProgrammeState, action: Action, { by, reason, id }: Signature): LogEntry {
  const entry = { ...action, by, reason, id, sequence: ++state.sequence, at: new Date().toISOString() };
  state.latest.push(entry);
  return entry;
}

/** The term's pointer, under any spelling of its name. */
export function findTerm({ terms }: ProgrammeState, term: Term): TermPointer | undefined {
  return terms.find((pointer) => pointer.term === term) ?? terms.find((pointer) => sameTerm(pointer.term, term));
}

export function sortTerms(state: ProgrammeState, order: TermOrder): void {
  const pointers = new Map(state.terms.map((pointer) => [pointer.term, pointer]));
  state.terms = inTimeOrder(pointers.keys(), order).flatMap((term) => pointers.get(term) ?? []);
}
