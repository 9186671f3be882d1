import { ofTerms } from '../../../domain/subsets.ts';
import { sameTeacher } from '../../../domain/teacher.ts';
import { refitModel } from '../../../learning/training/refit.ts';
import type { Setup } from '../../../store/contents.ts';
import { runKeys } from '../../../store/keys.ts';
import { type RunRecord, writeRun } from '../../../store/run-records.ts';
import { deleteScores } from '../../../store/score-items.ts';
import { teacherReportFile } from '../../../views/teacher/teacher-file.ts';
import { chunkIndices, loadResults, readSummary, writeSummary } from '../../queries/results.ts';
import { writeOutputs } from '../../steps/report.ts';
import { datasetWithout } from './erase-drops.ts';
import type { Erasure } from './erasure.ts';
import { redactKey } from './redact.ts';

/** Messages quote cells, and a file may be named after a teacher. */
async function redactMessages({ store, redact }: Erasure, record: RunRecord): Promise<void> {
  const inputs = (files: Setup['inputs']) => files.map((input) => ({ ...input, file: redact(input.file) }));
  if (record.reason && redact(record.reason) !== record.reason) {
    await writeRun(store.table, { ...record, reason: redact(record.reason) });
  }
  await store.artifacts.revise(runKeys(record).setup, (setup) => ({
    ...setup,
    inputs: inputs(setup.inputs),
    notes: setup.notes.map(redact),
    receipts: setup.receipts.map(({ drop, version, text }) => ({
      drop: redactKey(drop, redact),
      version,
      text: redact(text),
    })),
  }));
  const summary = await readSummary(store.artifacts, record);
  if (!summary) return;
  const redacted = {
    ...summary,
    reason: summary.reason && redact(summary.reason),
    inputs: summary.inputs && inputs(summary.inputs),
    notes: summary.notes?.map(redact),
  };
  if (JSON.stringify(redacted) !== JSON.stringify(summary)) await writeSummary(store.artifacts, redacted);
}

/** Removes the teacher from all that one run left, however far it got. Other teachers' scores stay as they are. */
export async function eraseFromRun(erasure: Erasure, record: RunRecord): Promise<boolean> {
  const { teacher, store } = erasure;
  const { artifacts } = store;
  const keys = runKeys(record);
  await redactMessages(erasure, record);
  const [history, setup] = await Promise.all([artifacts.find(keys.history), artifacts.find(keys.setup)]);
  const theirs = history?.evaluations.filter((evaluation) => sameTeacher(evaluation.teacher, teacher)) ?? [];
  if (!history || theirs.length === 0) return false;
  const remaining = datasetWithout(history, erasure);

  if (setup) {
    const others = <Row extends { teacher: string }>(rows: Row[]) =>
      rows.filter((row) => !sameTeacher(row.teacher, teacher));
    await deleteScores(store.table, record, ofTerms({ ...history, evaluations: theirs }, setup.terms).evaluations);
    for (const chunk of chunkIndices(setup)) await artifacts.revise(keys.scores(chunk), others);
    await artifacts.revise(keys.choice, (choice) => ({ ...choice, outOfFold: others(choice.outOfFold) }));
    await artifacts.revise(keys.model, (model) => refitModel(model, remaining, setup.programme));
    const stored = await artifacts.objects.versions(keys.folder);
    const page = keys.teacherReport(teacherReportFile(theirs[0].teacher));
    for (const version of stored.filter(({ key }) => key === page)) await artifacts.objects.destroy(version);
    if (stored.some(({ key }) => key === keys.scoresCsv)) {
      await writeOutputs(artifacts, await loadResults(artifacts, record, remaining));
    }
  }
  // Written last: if the erasure is interrupted, the teacher's rows here tell the next one to go over this run again.
  await artifacts.write(keys.history, remaining);
  return true;
}
