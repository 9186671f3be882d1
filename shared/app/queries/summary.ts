/** A run's run.json and receipts. */
import type { RunSummary } from '../../analysis/results/summary.ts';
import { VERSION } from '../../domain/common/version.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { checkFormat, FORMAT } from '../../store/format.ts';
import { dropName, runKeys } from '../../store/keys.ts';
import { SUMMARY } from '../../store/schemas/run.ts';

/** A run that ended before it was scored has little more than `status` and `reason`. */
export type StoredSummary = Pick<RunSummary, 'programme' | 'run' | 'status' | 'terms'> & Partial<RunSummary>;

export function summaryHeading({ programme, run }: RunRef) {
  return { format: FORMAT, version: VERSION, run, programme };
}

export async function readSummary({ objects }: Artifacts, ref: RunRef): Promise<StoredSummary | undefined> {
  const bytes = await objects.get(runKeys(ref).summary);
  if (!bytes) return undefined;
  const summary = JSON.parse(new TextDecoder().decode(bytes));
  checkFormat(summary.format);
  return SUMMARY.check(summary);
}

export function writeSummary({ objects }: Artifacts, summary: StoredSummary): Promise<void> {
  return objects.put(runKeys(summary).summary, `${JSON.stringify(summary, null, 2)}\n`);
}

/** What each of a run's files was told. */
export async function runReceipts(artifacts: Artifacts, ref: RunRef): Promise<{ file: string; text: string }[]> {
  const receipts = (await artifacts.find(runKeys(ref).receipts)) ?? [];
  return receipts.map((receipt) => ({ file: dropName(receipt), text: receipt.text }));
}
