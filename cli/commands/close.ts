import { closeTerm } from '../../shared/app/operations/close.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';
import { requireTerm, withProgramme } from '../session.ts';

export async function close(argument: string | undefined, options: StateOptions & { term?: string; out: string }) {
  const term = requireTerm(argument, options.term);
  const outcome = await withProgramme(options, async ({ deployment, programme }) => {
    makeFolder(options.out);
    const request = closeTerm({ programme, term, by: await deployment.caller() });
    return runAndDownload(deployment, request, options.out);
  });
  printOutcome(outcome, options.json);
}
