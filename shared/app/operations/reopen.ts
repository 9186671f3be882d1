import { Rejection } from '../../domain/common/rejection.ts';
import { findTerm, updateProgrammeState } from '../../store/programme-state.ts';
import type { Table } from '../../store/table.ts';

/** Lets a term take drops again. Returns the drops that need wait no longer, oldest first. */
export function reopen(table: Table, programme: string, term: string, by: string): Promise<string[]> {
  return updateProgrammeState(table, programme, (state) => {
    const pointer = findTerm(state, term);
    if (!pointer) throw new Rejection(`The programme "${programme}" has no term "${term}".`);
    if (pointer.state !== 'open') {
      pointer.state = 'open';
      state.log.push({ action: 'reopen', by, at: new Date().toISOString(), term });
    }
    const isOpen = (name: string) => findTerm(state, name)?.state === 'open';
    return state.waiting.filter(({ terms }) => terms.includes(term) && terms.every(isOpen)).map(({ key }) => key);
  });
}
