import { existsSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import type { Deployment } from '../shared/app/operations/deployment.ts';
import { readSummary, type StoredSummary } from '../shared/app/queries/results.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { runKeys } from '../shared/store/keys.ts';
import type { Objects } from '../shared/store/objects.ts';
import { EXIT_BY_STATUS } from './exit.ts';
import { makeFolder } from './files.ts';
import { print, printable, printJson } from './print.ts';
import { withProgress } from './progress.ts';
import { summaryText } from './summary-text.ts';

const DOWNLOADS_AT_ONCE = 16;

async function download(objects: Objects, keys: string[], folder: string): Promise<string[]> {
  makeFolder(folder);
  return pMap(
    keys,
    async (key) => {
      const [path, bytes] = [join(folder, basename(key)), await objects.get(key)];
      if (!bytes) throw new Error(`The run left no ${basename(key)}.`);
      writeFileSync(path, bytes);
      return path;
    },
    { concurrency: DOWNLOADS_AT_ONCE },
  );
}

/** Copies a run's results to `out`, and returns where they are. */
async function fetchResults(objects: Objects, summary: StoredSummary, out: string, closing: boolean) {
  const keys = runKeys(summary);
  if (!summary.counts || summary.status === 'failed') {
    // An earlier run's three files stay together.
    return existsSync(join(out, basename(keys.scoresCsv))) ? [] : download(objects, [keys.summary], out);
  }
  const files = await download(objects, [keys.scoresCsv, `${keys.folder}teachers.csv`, keys.summary, keys.report], out);
  if (!closing || summary.status === 'held') return files;
  const pages = (await objects.versions(keys.teacherReport(''))).flatMap(({ key, current }) => (current ? key : []));
  await download(objects, pages, join(out, 'teachers'));
  return [...files, join(out, 'teachers')];
}

/** Runs the workflow, writes its results to `out` and sets the exit status. */
export async function runAndDownload(deployment: Deployment, request: RunRequest, out: string) {
  await withProgress((onStep) => deployment.execute(request, onStep));
  const summary = await readSummary(deployment.artifacts, request);
  if (!summary || summary.status === 'running') throw new Error(`Run ${request.run} was stopped before it ended.`);
  const files = await fetchResults(deployment.artifacts.objects, summary, out, Boolean(request.close));
  process.exitCode ||= EXIT_BY_STATUS[summary.status];
  return { summary, files };
}

export function printOutcome({ summary, files }: Awaited<ReturnType<typeof runAndDownload>>, json = false): void {
  const { status, reason, run } = summary;
  const isRefusal = status === 'rejected' || status === 'failed';
  if (isRefusal) process.stderr.write(printable(`${reason}\nRun ${run}: ${status}. No published score has changed.\n`));
  if (json) printJson(summary);
  else if (!isRefusal) print(summaryText(summary, files));
}
