import type { ProgrammeState } from '../../../store/programme-state.ts';
import type { Table } from '../../../store/table.ts';
import { readHistory } from '../programmes.ts';

/** Who sent the rosters that are in force. */
export async function rosterSenders(table: Table, state: ProgrammeState): Promise<string[]> {
  const inForce = new Set(state.rosters.map(({ id }) => id));
  const { log } = await readHistory(table, state);
  return log.flatMap((entry) => ('files' in entry && entry.files.some(({ id }) => inForce.has(id)) ? entry.by : []));
}
