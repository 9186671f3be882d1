import { type RunRequest, runId } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import type { Decision } from './decision.ts';

/** The request of the run that publishes and freezes a term. */
export function closeTerm({ programme, term, by }: Decision & { term: Term }): RunRequest {
  return { programme, run: runId(), drops: [], close: { term, by } };
}
