import { reopen as reopenTerm } from '../../shared/app/operations/reopen.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { runId } from '../../shared/domain/run/run.ts';
import type { StateOptions } from '../deployment.ts';
import { print, printJson } from '../print.ts';
import { printOutcome, runAndDownload } from '../run-and-download.ts';
import { requireTerm, withProgramme } from '../session.ts';

export async function reopen(argument: string | undefined, options: StateOptions & { term?: string; out: string }) {
  const term = requireTerm(argument, options.term);
  await withProgramme(options, async ({ deployment, store, programme }) => {
    const waiting = await reopenTerm(store.table, programme, term, await deployment.caller());
    if (!options.json) print(`${term} is open, with ${counted(waiting.length, 'waiting file')} to run.`);
    const runs = [];
    // One run each, so that a bad file holds up no other.
    for (const key of waiting) {
      const outcome = await runAndDownload(deployment, { programme, run: runId(), drops: [key] }, options.out);
      runs.push(outcome.summary);
      if (!options.json) printOutcome(outcome);
    }
    if (options.json) printJson({ programme, term, runs });
  });
}
