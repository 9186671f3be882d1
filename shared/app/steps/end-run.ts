import type { RunStatus } from '../../analysis/results/summary.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Receipt } from '../../store/contents.ts';
import { receiptKey } from '../../store/keys.ts';
import { readRun, writeRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { readSummary, type StoredSummary, summaryHeading, writeSummary } from '../queries/results.ts';

export interface RunOutcome {
  status: Exclude<RunStatus, 'running'>;
  reason?: string;
  receipts: Receipt[];
}

const FOR_THE_SENDER: Record<RunOutcome['status'], string> = {
  published: 'The scores are published.',
  held: 'The file was accepted. The scores are held for review by the teaching-quality office.',
  superseded: 'The file was accepted. A later run has published the term.',
  rejected: 'No published score has changed.',
  failed: 'Lectern failed while working on this file, through no fault of yours. No published score has changed.',
};

/** Says how a run ended in run.json, the senders' receipts and, last, the run's record. Safe to repeat. */
export async function endRun(
  store: Store,
  ref: RunRef,
  { status, reason, receipts }: RunOutcome,
): Promise<StoredSummary> {
  const endedAt = new Date().toISOString();
  const [record, reported] = await Promise.all([readRun(store.table, ref), readSummary(store.artifacts, ref)]);
  const { startedAt = endedAt, kind = 'drop', terms: requested = [] } = record ?? {};
  const summary = { ...summaryHeading(ref), startedAt, terms: requested, ...reported, status, reason };
  await writeSummary(store.artifacts, summary);
  for (const { drop, version, text } of receipts) {
    // A file that has been replaced meanwhile gets the receipt of the run that read the replacement.
    if ((await store.drops.head(drop))?.version !== version) continue;
    await store.drops.put(
      receiptKey(drop),
      `${text.trimEnd()}\n\nRun ${ref.run}: ${status}. ${FOR_THE_SENDER[status]}\n`,
    );
  }
  const { programme, run, terms, counts, winner } = summary;
  const method = counts && (winner?.family ?? 'fce');
  await writeRun(store.table, { programme, run, kind, status, reason, terms, startedAt, endedAt, counts, method });
  return summary;
}
