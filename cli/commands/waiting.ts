import { acceptWaiting, declineWaiting } from '../../shared/app/operations/waiting.ts';
import { makeFolder } from '../files.ts';
import { print, printJson } from '../print.ts';
import { runEach } from '../run-and-download.ts';
import { type DecisionOptions, withDecision } from '../session.ts';

type Options = DecisionOptions & { term?: string };

export async function accept(file: string | undefined, options: Options & { out: string }): Promise<void> {
  await withDecision(options, async ({ deployment, store, programme }, decision) => {
    const requests = await acceptWaiting(store, { ...decision, file, term: options.term });
    makeFolder(options.out);
    const runs = await runEach(deployment, requests, options);
    if (options.json) printJson({ programme, runs });
  });
}

export async function decline(file: string | undefined, options: Options): Promise<void> {
  await withDecision(options, async ({ store, programme }, decision) => {
    const files = await declineWaiting(store, { ...decision, file, term: options.term });
    if (options.json) printJson({ programme, files });
    else print(`Declined: ${files.join(', ')}. No published score has changed.`);
  });
}
