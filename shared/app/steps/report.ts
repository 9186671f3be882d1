import { findingsOf } from '../../analysis/findings/findings.ts';
import type { Results } from '../../analysis/results/results.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys, termFolder } from '../../store/keys.ts';
import { TERM_SUMMARY } from '../../store/pages/term-summary.ts';
import type { Store } from '../../store/store.ts';
import { scoresCsv } from '../../views/exports/scores-csv.ts';
import { renderRunReport } from '../../views/run-report/run-report.ts';
import { makeTermSummary } from '../queries/pages/records.ts';
import { type PageBatch, pageBatchCount } from '../queries/pages/term-pages.ts';
import { loadResults } from '../queries/results.ts';
import { runStandings } from '../queries/standings.ts';
import { writeSummary } from '../queries/summary.ts';

/** Writes scores.csv and report.html. `standings` are the run's, for the shortlists. */
export async function writeOutputs(
  { objects }: Artifacts,
  results: Results,
  standings: Standing[] = [],
): Promise<void> {
  const keys = runKeys(results.summary);
  await objects.put(keys.scoresCsv, scoresCsv(results.scores));
  await objects.put(keys.report, renderRunReport(findingsOf(results, standings)));
}

/** Writes the run's reports and its terms' summaries, and returns the batches of teachers' pages that are to follow. */
export async function report(store: Omit<Store, 'drops'>, { programme, run }: RunRef): Promise<PageBatch[]> {
  const { artifacts } = store;
  const ref = { programme, run };
  const [results, { terms, pages }] = await Promise.all([
    loadResults(artifacts, ref),
    artifacts.read(runKeys(ref).manifest),
  ]);
  const isHeld = results.summary.status === 'held';
  await writeOutputs(artifacts, results, isHeld ? [] : await runStandings(store, ref, terms.at(-1)));
  const batches: PageBatch[] = [];
  for (const [position, term] of isHeld ? [] : terms.entries()) {
    const own = { ...ref, term };
    await artifacts.write(
      TERM_SUMMARY.at(termFolder(own)),
      await makeTermSummary(artifacts, own, terms.length === 1 ? results : undefined),
    );
    const count = pages.includes(term) ? await pageBatchCount(artifacts, own) : 0;
    for (let part = 0; part < count; part++) batches.push({ term: position, part });
  }
  // The last step says how the run ended.
  await writeSummary(artifacts, { ...results.summary, status: 'running' });
  return batches;
}
