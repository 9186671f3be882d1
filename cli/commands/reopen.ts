import { reopen as reopenTerm } from '../../shared/app/operations/reopen.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { findTerm } from '../../shared/store/programme-state.ts';
import { print, printJson } from '../print.ts';
import { runEach } from '../run-and-download.ts';
import { type DecisionOptions, requireTerm, withDecision } from '../session.ts';

export async function reopen(argument: string | undefined, options: DecisionOptions & { term?: string; out: string }) {
  const term = requireTerm(argument, options.term);
  await withDecision(options, async ({ deployment, store, state, programme }, decision) => {
    const requests = await reopenTerm(store, { ...decision, term });
    const hidden = findTerm(state, term)?.released ? ' Teachers and chairs see it again once it is released.' : '';
    if (!options.json) print(`${term} is open, with ${counted(requests.length, 'waiting file')} to run.${hidden}`);
    const runs = await runEach(deployment, requests, options);
    if (options.json) printJson({ programme, term, runs });
  });
}
