import { listAppeals } from '../../store/portal/appeals.ts';
import { listProgrammeStates } from '../../store/programme-state.ts';
import type { Table } from '../../store/table.ts';
import { readHistory } from '../queries/programmes.ts';

const DAY_MS = 86_400_000;

/** What waits for the office, over all programmes, for the dashboard and its alarms. */
export async function backlog(table: Table, now: Date) {
  const found = { waitingFiles: 0, openAppeals: 0, oldestAppealDays: 0 };
  for (const state of await listProgrammeStates(table)) {
    for (const { files } of (await readHistory(table, state)).waiting) found.waitingFiles += files.length;
    for (const { answer, at } of await listAppeals(table, state.programme)) {
      if (answer) continue;
      found.openAppeals++;
      found.oldestAppealDays = Math.max(found.oldestAppealDays, Math.floor((now.getTime() - Date.parse(at)) / DAY_MS));
    }
  }
  return found;
}
