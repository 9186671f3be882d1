import type { RunRequest } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import type { Store } from '../../store/store.ts';
import { type Decision, requestFor } from './decision.ts';

/** The request of the run that freezes a term and writes its teachers' pages. */
export function closeTerm(
  store: Pick<Store, 'artifacts'>,
  order: Decision & { term: Term; retrain?: boolean },
): Promise<RunRequest> {
  return requestFor(store, order, { close: { term: order.term, by: order.by }, retrain: order.retrain });
}
