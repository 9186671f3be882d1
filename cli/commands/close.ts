import { closeTerm } from '../../shared/app/operations/close.ts';
import { makeFolder } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';
import { type DecisionOptions, requireTerm, withDecision } from '../session.ts';

interface Options extends DecisionOptions {
  term?: string;
  out: string;
  retrain?: boolean;
}

export async function close(argument: string | undefined, options: Options): Promise<void> {
  const term = requireTerm(argument, options.term);
  const outcome = await withDecision(options, async ({ deployment, store }, decision) => {
    makeFolder(options.out);
    const request = await closeTerm(store, { ...decision, term, retrain: options.retrain });
    return runAndDownload(deployment, request, options.out);
  });
  printOutcome(outcome, options.json);
}
