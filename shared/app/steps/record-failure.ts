import type { RunRequest } from '../../domain/run/run.ts';
import { parseDropKey, runKeys } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import { readRun } from '../../store/run-records.ts';
import type { Receipt } from '../../store/schemas/run.ts';
import type { Store } from '../../store/store.ts';
import type { StoredSummary } from '../queries/summary.ts';
import { endRun } from './end-run.ts';

/** A run that stopped before it read its files still owes their senders a receipt. */
async function ensureReceipts({ artifacts, drops }: Store, request: RunRequest): Promise<void> {
  const key = runKeys(request).receipts;
  if (await artifacts.find(key)) return;
  const receipts: Receipt[] = [];
  for (const drop of request.drops) {
    const [place, object] = [parseDropKey(drop), await drops.head(drop)];
    const text = 'The file was received, but not read.';
    if (place && object) receipts.push({ folder: place.term, name: place.file, version: object.version, text });
  }
  await artifacts.write(key, receipts);
}

/** Ends a run whose execution stopped early. Undefined if the run had already ended. */
export async function recordFailure(
  store: Store,
  request: RunRequest,
  reason: string,
): Promise<StoredSummary | undefined> {
  const record = await readRun(store.table, request);
  if (record && record.status !== 'running') return undefined;
  const [state] = await Promise.all([
    readProgrammeState(store.table, request.programme),
    ensureReceipts(store, request),
  ]);
  // A run that moved a term's pointer is published, whatever happened next.
  const isPublished = state.terms.some(({ run }) => run === request.run);
  return endRun(store, request, isPublished ? { status: 'published' } : { status: 'failed', reason });
}
