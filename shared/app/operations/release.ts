import { Rejection } from '../../domain/common/rejection.ts';
import type { Term } from '../../domain/term.ts';
import { appendToLog } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { type Decision, decide, requirePointer } from './decision.ts';

/** Shows a closed term to its teachers and chairs. Returns the term as the programme spells it. */
export function release(store: Pick<Store, 'table'>, order: Decision & { term: Term }): Promise<Term> {
  return decide(store, order, ({ state, signature, repeated }) => {
    const pointer = requirePointer(state, order.term);
    const { term } = pointer;
    if (repeated || pointer.released) return term;
    if (pointer.state !== 'closed') throw new Rejection(`${term} is not closed. Close it first.`);
    pointer.released = true;
    appendToLog(state, { action: 'release', term }, signature);
    return term;
  });
}
