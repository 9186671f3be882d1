import { readSummary } from '../../shared/app/queries/summary.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { listRuns, readRun } from '../../shared/store/run-records.ts';
import type { StateOptions } from '../deployment.ts';
import { writeOutFolder } from '../out-folder.ts';
import { print, printJson, table } from '../print.ts';
import { withProgramme } from '../session.ts';
import { summaryText } from '../summary-text.ts';

const REASON_WIDTH = 80;

const brief = (text = '') => (text.length > REASON_WIDTH ? `${text.slice(0, REASON_WIDTH - 1)}…` : text);
const span = (terms: string[]) => (terms.length > 2 ? `${terms[0]} … ${terms.at(-1)}` : terms.join(', '));

type Options = StateOptions & { out?: string };

async function showRun(run: string, options: Options): Promise<void> {
  await withProgramme(options, async ({ store, programme }) => {
    const isKnown = (await readRun(store.table, { programme, run })) !== undefined;
    const summary = isKnown ? await readSummary(store.artifacts, { programme, run }) : undefined;
    if (!summary) throw new Rejection(`The programme "${programme}" has no run ${run} that has ended.`);
    const outcome =
      options.out === undefined ? { summary, files: [] } : await writeOutFolder(store, summary, options.out);
    if (options.json) printJson(summary);
    else print(summaryText(outcome));
  });
}

export async function runs(only: string | undefined, options: Options): Promise<void> {
  if (only !== undefined) return showRun(only, options);
  if (options.out !== undefined) throw new Rejection('--out takes the results of one run. Name it.');
  const records = await withProgramme(options, ({ store, programme }) => listRuns(store.table, programme));
  if (options.json) return printJson(records);
  const rows = records.map(({ run, kind, terms, status, method, counts, reason }) => [
    ...[run, kind, span(terms), status, method],
    ...[counts?.scored, counts?.withheld, brief(reason)],
  ]);
  print(table(['run', 'kind', 'terms', 'status', 'method', 'scored', 'withheld', 'reason'], rows));
}
