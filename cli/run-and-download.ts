import type { Deployment } from '../shared/app/operations/deployment.ts';
import { readSummary, type StoredSummary } from '../shared/app/queries/summary.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { EXIT_BY_STATUS } from './exit.ts';
import { writeOutFolder } from './out-folder.ts';
import { print, printable, printJson } from './print.ts';
import { withProgress } from './progress.ts';
import { storeOf } from './session.ts';
import { type Outcome, summaryText } from './summary-text.ts';

/** Runs the workflow, writes its results to `out` and sets the exit status. */
export async function runAndDownload(deployment: Deployment, request: RunRequest, out: string): Promise<Outcome> {
  await withProgress((onStep) => deployment.execute(request, onStep));
  const { programme, run } = request;
  const summary = await readSummary(deployment.artifacts, request);
  if (!summary || summary.status === 'running') throw new Error(`Run ${run} was stopped before it ended.`);
  process.exitCode ||= EXIT_BY_STATUS[summary.status];
  try {
    const hasNoFiles = request.drops.length === 0 && request.waiting === undefined;
    return { ...(await writeOutFolder(await storeOf(deployment), summary, out)), hasNoFiles };
  } catch (error) {
    if (!summary.counts) return { summary, files: [] };
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOSPC' || code === 'EDQUOT' ? 'the disk is full' : message;
    throw new Error(
      `Run ${run} was ${summary.status}, but its files could not be written to ${out}: ${cause}\nDo not run it again. Get them with: lectern runs ${run} --programme ${programme} --out DIR`,
    );
  }
}

export function printOutcome(outcome: Outcome, json = false): void {
  const { summary } = outcome;
  const { status, reason, run, waiting } = summary;
  const isRefusal = status === 'rejected' || status === 'failed';
  const ending = `Run ${run}: ${status}${waiting ? ' for now' : ''}. No published score has changed.`;
  if (isRefusal) process.stderr.write(printable(`${reason}\n${ending}\n`));
  if (json) printJson(summary);
  else if (!isRefusal) print(summaryText(outcome));
}

/** Runs each request in turn, and returns their summaries. Unless `json` is set, it prints each as it ends. */
export async function runEach(
  deployment: Deployment,
  requests: RunRequest[],
  options: { out: string; json?: boolean },
) {
  const summaries: StoredSummary[] = [];
  for (const request of requests) {
    const outcome = await runAndDownload(deployment, request, options.out);
    summaries.push(outcome.summary);
    if (!options.json) printOutcome(outcome);
  }
  return summaries;
}
