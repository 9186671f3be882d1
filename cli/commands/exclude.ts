import { exclude as excludeEvaluation } from '../../shared/app/operations/exclude.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { makeFolder } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';
import { type DecisionOptions, withDecision } from '../session.ts';

interface Options extends DecisionOptions {
  section?: string;
  term?: string;
  out: string;
  lift?: boolean;
}

export async function exclude(teacher: string, options: Options): Promise<void> {
  const outcome = await withDecision(options, async ({ deployment, store, state }, decision) => {
    const term = options.term ?? (state.terms.length === 1 ? state.terms[0].term : undefined);
    if (term === undefined) throw new Rejection('Name the term with --term.');
    const request = await excludeEvaluation(store, {
      ...decision,
      teacher,
      section: options.section,
      term,
      lift: options.lift,
    });
    makeFolder(options.out);
    return runAndDownload(deployment, request, options.out);
  });
  printOutcome(outcome, options.json);
}
