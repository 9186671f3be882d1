import { lineage } from '../../../domain/history/history.ts';
import { undoLatest } from '../../../domain/history/undo.ts';
import type { Term } from '../../../domain/term.ts';
import type { ProgrammeState } from '../../../store/programme-state.ts';
import type { Store } from '../../../store/store.ts';
import { readHistory } from '../programmes.ts';
import { type LogLine, programmeStatus } from '../status.ts';

/** The decision that a rollback would undo now, in `term` or else in any. */
export async function undoable(
  store: Pick<Store, 'table'>,
  state: ProgrammeState,
  term?: Term,
): Promise<LogLine | undefined> {
  const [history, { log }] = await Promise.all([readHistory(store.table, state), programmeStatus(store, state)]);
  const [affected] = undoLatest(history, term).keys();
  const undone = lineage(history.current.get(affected)).find(({ changed }) => changed);
  return log.find(({ sequence }) => sequence === undone?.sequence);
}
