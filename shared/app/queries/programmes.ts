import { Rejection } from '../../domain/common/rejection.ts';
import { type History, replay } from '../../domain/history/history.ts';
import { ROSTERS, type SentFile } from '../../domain/history/log.ts';
import { DEFAULT_PROGRAMME, type Programme } from '../../domain/programme/programme.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { dropName, programmeKey, readingKey } from '../../store/keys.ts';
import { readLog } from '../../store/log-items.ts';
import { listProgrammeStates, type ProgrammeState, readProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import type { Table } from '../../store/table.ts';

/** The programme named; else the only one; else the default one. */
export function chooseProgramme(states: ProgrammeState[], name: string | undefined): ProgrammeState {
  const wanted = name ?? (states.length === 1 ? states[0].programme : DEFAULT_PROGRAMME.name);
  const state = states.find(({ programme }) => programme === wanted);
  if (state) return state;
  if (states.length === 0) throw new Rejection('Nothing has run here yet. Start with "lectern run FILE".');
  const names = states.map(({ programme }) => programme).join(', ');
  throw new Rejection(
    `${name ? `There is no programme "${name}".` : 'Name one with --programme.'} There are: ${names}.`,
  );
}

/**
 * A programme, and the store to read it from. One of format 1 is migrated first. A caller who may not write gets a
 * store that holds the migrated results in memory.
 */
export async function openProgramme(given: Store, name?: string): Promise<{ store: Store; state: ProgrammeState }> {
  const state = chooseProgramme(await listProgrammeStates(given.table), name);
  if (!state.format1) return { store: given, state };
  const store = await (await import('../../store/migration/open.ts')).migrateOrView(given, state.programme);
  return { store, state: await readProgrammeState(store.table, state.programme) };
}

/** The programme file in force. */
export async function currentProgramme(
  artifacts: Artifacts,
  { programme, config }: ProgrammeState,
): Promise<Programme> {
  return config === null ? { ...DEFAULT_PROGRAMME, name: programme } : artifacts.read(programmeKey(programme, config));
}

export async function readHistory(table: Table, state: ProgrammeState): Promise<History> {
  return replay(await readLog(table, state));
}

/** The rosters that count, oldest first. */
export function rosterDrops(artifacts: Artifacts, { programme, rosters }: ProgrammeState) {
  const read = async (file: SentFile) => ({
    name: dropName(file),
    dataset: await artifacts.read(readingKey(programme, file, ROSTERS)),
  });
  return Promise.all(rosters.map(read));
}
