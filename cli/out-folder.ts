/** What a run leaves in `--out`. */
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runChanges } from '../shared/app/queries/changes.ts';
import type { StoredSummary } from '../shared/app/queries/summary.ts';
import { termScores } from '../shared/app/queries/terms.ts';
import { compareText } from '../shared/domain/common/collections.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import { runKeys } from '../shared/store/keys.ts';
import type { Manifest } from '../shared/store/schemas/run.ts';
import type { Store } from '../shared/store/store.ts';
import { changeTable } from '../shared/views/exports/change-table.ts';
import { exportCsv } from '../shared/views/exports/csv.ts';
import { scoresCsv } from '../shared/views/exports/scores-csv.ts';
import { makeFolder } from './files.ts';
import type { Outcome } from './summary-text.ts';

type Files = [name: string, content: Uint8Array | string | undefined][];

/** All are written before any takes its name, so that a full disk leaves an earlier run's files together. */
function writeTogether(files: Files, out: string): string[] {
  makeFolder(out);
  const present = files.flatMap(([name, content]) =>
    content === undefined ? [] : { content, path: join(out, name), partial: join(out, `.${name}.partial`) },
  );
  try {
    for (const { partial, content } of present) writeFileSync(partial, content);
    for (const { partial, path } of present) renameSync(partial, path);
  } finally {
    for (const { partial } of present) rmSync(partial, { force: true });
  }
  return present.map(({ path }) => path);
}

/** The run's scores, with those of the terms that its files repeated unchanged. */
async function allScores({ artifacts }: Store, ref: RunRef, { terms, unchanged }: Manifest) {
  if (unchanged.length === 0) return artifacts.objects.get(runKeys(ref).scoresCsv);
  const all = [...terms.map((term) => ({ term, run: ref.run })), ...unchanged].sort((a, b) =>
    compareText(a.term, b.term),
  );
  return scoresCsv((await Promise.all(all.map((one) => termScores(artifacts, { ...ref, ...one })))).flat());
}

/** Copies a run's results to `out`, and returns where they are and which scores changed. */
export async function writeOutFolder(store: Store, summary: StoredSummary, out: string): Promise<Outcome> {
  const { artifacts } = store;
  const { objects } = artifacts;
  const ref = { programme: summary.programme, run: summary.run };
  const keys = runKeys(ref);
  if (!summary.counts || summary.status === 'failed') {
    // An earlier run's files stay together.
    if (existsSync(join(out, 'scores.csv'))) return { summary, files: [] };
    return { summary, files: writeTogether([['run.json', await objects.get(keys.summary)]], out) };
  }
  const [manifest, changes] = await Promise.all([artifacts.read(keys.manifest), runChanges(artifacts, ref)]);
  const files = writeTogether(
    [
      ['scores.csv', await allScores(store, ref, manifest)],
      ['teachers.csv', await objects.get(keys.teachersCsv)],
      ['changes.csv', exportCsv(changeTable(changes))],
      ['run.json', await objects.get(keys.summary)],
      ['report.html', await objects.get(keys.report)],
    ],
    out,
  );
  if (manifest.pages.length === 0 || summary.status === 'held') return { summary, files, changes };
  await (await import('./page-folder.ts')).downloadPages(store, ref, manifest.pages, join(out, 'teachers'));
  return { summary, files: [...files, join(out, 'teachers')], changes };
}
