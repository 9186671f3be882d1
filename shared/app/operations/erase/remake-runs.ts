/** Makes again what runs derived from the person's evaluations: models, exports and reports. */
import { posix } from 'node:path';
import type { Dataset } from '../../../domain/dataset.ts';
import type { RunRef } from '../../../domain/run/run.ts';
import { stackTerms } from '../../../intake/join/stack.ts';
import { refitModel } from '../../../learning/training/refit.ts';
import type { Artifacts } from '../../../store/artifacts.ts';
import { runKeys, termFolder } from '../../../store/keys.ts';
import type { ObjectVersion } from '../../../store/objects.ts';
import { listRuns } from '../../../store/run-records.ts';
import { type Manifest, SUMMARY } from '../../../store/schemas/run.ts';
import { RATED, RESULT, type TermResult } from '../../../store/schemas/term.ts';
import { readTermData } from '../../../store/term-data.ts';
import { teacherReportFile } from '../../../views/teacher/teacher-file.ts';
import { loadResults } from '../../queries/results.ts';
import { runStandings } from '../../queries/standings.ts';
import { readSummary, writeSummary } from '../../queries/summary.ts';
import { loadTraining } from '../../queries/training.ts';
import { writeOutputs } from '../../steps/report.ts';
import { writeTeachersCsv } from '../../steps/standing.ts';
import type { Erasure } from './erasure.ts';
import { eraseMarked, THEIRS } from './marked-data.ts';

/** Whether any artifact under this path held the person. */
type Held = (path: string) => boolean;

async function termResultsOf(artifacts: Artifacts, ref: RunRef, manifest: Manifest): Promise<TermResult[]> {
  const results = await Promise.all(
    manifest.terms.map((term) => artifacts.find(RESULT.at(termFolder({ ...ref, term })))),
  );
  return results.flatMap((result) => result ?? []);
}

/** Fits the run's model again if it rests on the person's evaluations, and says whether it did. */
async function refit(artifacts: Artifacts, ref: RunRef, manifest: Manifest, results: TermResult[], held: Held) {
  const key = runKeys(ref).model;
  const model = await artifacts.find(key);
  if (!model) return false;
  const isLearned = model.kind === 'learned';
  const sources = isLearned
    ? (manifest.basis?.terms ?? []).map(({ data }) => RATED.at(data).path)
    : results.map(({ data }) => data);
  if (!sources.some(held)) return false;
  const datasets: Dataset[] = isLearned
    ? [(await loadTraining(artifacts, ref)) ?? []].flat()
    : await Promise.all(results.map(({ data }) => readTermData(artifacts, data)));
  await artifacts.write(key, refitModel(model, stackTerms(datasets, manifest.programme), manifest.programme));
  return true;
}

const textOfPage = (bytes: Uint8Array | undefined) =>
  new TextDecoder()
    .decode(bytes)
    .replace(/<style>[^<]*|<[^>]*>/g, ' ')
    .replace(/&#(?:39|x27);/g, "'")
    .replaceAll('&amp;', '&');

/** Destroys the person's pages, and any other that names them. `lectern reports` makes pages anew. */
async function destroyPages({ store, subject, names }: Erasure, pages: ObjectVersion[]): Promise<void> {
  const { objects } = store.artifacts;
  const theirs = new Set(names.map(teacherReportFile));
  for (const versions of Map.groupBy(pages, ({ key }) => key).values()) {
    const [{ key }] = versions;
    if (!theirs.has(posix.basename(key)) && !subject.mentions(textOfPage(await objects.get(key)))) continue;
    for (const version of versions) await objects.destroy(version);
  }
}

async function remakeRun(erasure: Erasure, ref: RunRef, held: Held, refitted: Set<string>): Promise<boolean> {
  const { store, subject } = erasure;
  const { artifacts } = store;
  const keys = runKeys(ref);
  const summary = await readSummary(artifacts, ref);
  const redacted = summary && eraseMarked(SUMMARY.schema, summary, subject);
  if (redacted && redacted !== THEIRS && redacted !== summary) await writeSummary(artifacts, redacted);
  const manifest = await artifacts.find(keys.manifest);
  if (!manifest) return redacted !== summary;

  const results = await termResultsOf(artifacts, ref, manifest);
  if (await refit(artifacts, ref, manifest, results, held)) refitted.add(ref.run);
  const stored = await artifacts.objects.versions(keys.folder);
  const has = (path: string) => stored.some(({ key, current }) => current && key === path);
  await destroyPages(
    erasure,
    stored.filter(({ key }) => key.startsWith(keys.teacherReport(''))),
  );
  // A standing rests on earlier terms too, but only those of the run's own terms are in its files.
  const isChanged = held(keys.folder) || results.some(({ data, modelRun }) => held(data) || refitted.has(modelRun));
  if (!isChanged) return redacted !== summary;
  if (has(keys.teachersCsv)) await writeTeachersCsv(artifacts, ref, await runStandings(store, ref));
  if (has(keys.scoresCsv)) {
    const remade = await loadResults(artifacts, ref);
    const isHeld = remade.summary.status === 'held';
    await writeOutputs(artifacts, remade, isHeld ? [] : await runStandings(store, ref, manifest.terms.at(-1)));
  }
  return true;
}

/** `changed` has the paths of the artifacts that held the person. Returns how many runs changed. */
export async function remakeRuns(erasure: Erasure, changed: readonly string[]): Promise<number> {
  const held = (path: string) => changed.some((one) => one.startsWith(path));
  const refitted = new Set<string>();
  let runs = 0;
  // Oldest first, so that a model is refitted before the reports of the runs that use it are made again.
  for (const { programme, run } of await listRuns(erasure.store.table, erasure.programme)) {
    if (await remakeRun(erasure, { programme, run }, held, refitted)) runs++;
  }
  return runs;
}
