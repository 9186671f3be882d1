import type { RunRequest } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import { appendToLog, findTerm } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { type Decision, decide, requirePointer } from './decision.ts';
import { requestsForWaits } from './waiting.ts';

/** Lets a term take files again, and ends its release. Returns the runs of the files that need wait no longer. */
export async function reopen(store: Omit<Store, 'drops'>, order: Decision & { term: Term }): Promise<RunRequest[]> {
  const waits = await decide(store, order, ({ state, history, signature, repeated }) => {
    const pointer = requirePointer(state, order.term);
    const { term } = pointer;
    if (pointer.state !== 'open' && !repeated) {
      Object.assign(pointer, { state: 'open', released: false });
      appendToLog(state, { action: 'reopen', term }, signature);
    }
    const isOpen = (name: Term) => (findTerm(state, name)?.state ?? 'open') === 'open';
    return history.waiting.filter(({ why, terms }) => why === 'closed' && terms.includes(term) && terms.every(isOpen));
  });
  return requestsForWaits(store, order, waits, {});
}
