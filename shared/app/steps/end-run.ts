import type { RunStatus } from '../../analysis/results/summary.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { dropKey, receiptKey, runKeys } from '../../store/keys.ts';
import { readRun, writeRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { readSummary, type StoredSummary, summaryHeading, writeSummary } from '../queries/summary.ts';

export interface RunOutcome {
  status: Exclude<RunStatus, 'running'>;
  reason?: string;
  waiting?: true;
}

const FOR_THE_SENDER: Record<RunOutcome['status'], string> = {
  published: 'The scores are published.',
  accepted: 'The file is kept. It changes no score for now.',
  held: 'The file was accepted. The scores are held for review by the teaching-quality office.',
  superseded: 'The file was accepted, and a later decision about its term has overtaken this run.',
  rejected: 'No published score has changed.',
  failed: 'Lectern failed while working on this file, through no fault of yours. No published score has changed.',
};

/** Says how a run ended in run.json, the senders' receipts and, last, the run's record. Safe to repeat. */
export async function endRun(store: Store, ref: RunRef, outcome: RunOutcome): Promise<StoredSummary> {
  const { status, reason } = outcome;
  const endedAt = new Date().toISOString();
  const [record, reported, receipts = []] = await Promise.all([
    readRun(store.table, ref),
    readSummary(store.artifacts, ref),
    store.artifacts.find(runKeys(ref).receipts),
  ]);
  const { startedAt = endedAt, kind = 'drop', terms: requested = [] } = record ?? {};
  const summary = { ...summaryHeading(ref), startedAt, terms: requested, ...reported, ...outcome, reason };
  await writeSummary(store.artifacts, summary);
  for (const { folder, name, version, text } of receipts) {
    const drop = dropKey(ref.programme, folder, name);
    // A file that has been replaced meanwhile gets the receipt of the run that reads the replacement.
    if (((await store.drops.head(drop))?.version ?? version) !== version) continue;
    await store.drops.put(
      receiptKey(drop),
      `${text.trimEnd()}\n\nRun ${ref.run}: ${status}. ${FOR_THE_SENDER[status]}\n`,
    );
  }
  const { programme, run, terms, counts, winner, source } = summary;
  const method = counts && (winner?.family ?? source);
  await writeRun(store.table, { programme, run, kind, status, reason, terms, startedAt, endedAt, counts, method });
  return summary;
}
