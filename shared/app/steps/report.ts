import pMap from 'p-map';
import { findingsOf } from '../../analysis/findings/findings.ts';
import type { Results } from '../../analysis/results/results.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import { publishedScores } from '../../store/score-items.ts';
import type { Store } from '../../store/store.ts';
import { scoresCsv } from '../../views/exports/scores-csv.ts';
import { renderRunReport } from '../../views/run-report/run-report.ts';
import { teacherReportFile } from '../../views/teacher/teacher-file.ts';
import { loadResults, writeSummary } from '../queries/results.ts';

const WRITES_AT_ONCE = 16;

/** Writes scores.csv and report.html. */
export async function writeOutputs({ objects }: Artifacts, results: Results): Promise<void> {
  const keys = runKeys(results.summary);
  await objects.put(keys.scoresCsv, scoresCsv(results.scores));
  await objects.put(keys.report, renderRunReport(findingsOf(results)));
}

async function writeTeacherReports(store: Omit<Store, 'drops'>, results: Results, term: string): Promise<void> {
  const { teacherFindings } = await import('../../analysis/findings/teacher-findings.ts');
  const { teacherPage } = await import('../../views/teacher/page.ts');
  const published = await publishedScores(
    store.table,
    await readProgrammeState(store.table, results.summary.programme),
  );
  const history = [...published.filter((score) => score.term !== term), ...results.scores];
  const keys = runKeys(results.summary);
  await pMap(
    teacherFindings(results, term, history),
    (page) => store.artifacts.objects.put(keys.teacherReport(teacherReportFile(page.teacher)), teacherPage(page)),
    { concurrency: WRITES_AT_ONCE },
  );
}

export async function report(store: Omit<Store, 'drops'>, ref: RunRef): Promise<void> {
  const results = await loadResults(store.artifacts, ref);
  const { close } = await store.artifacts.read(runKeys(ref).setup);
  await writeOutputs(store.artifacts, results);
  if (close && results.summary.status !== 'held') await writeTeacherReports(store, results, close.term);
  // The next step says how the run ended.
  await writeSummary(store.artifacts, { ...results.summary, status: 'running' });
}
