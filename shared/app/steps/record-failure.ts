import type { RunRequest } from '../../domain/run/run.ts';
import type { Receipt } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import { readRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import type { StoredSummary } from '../queries/results.ts';
import { endRun } from './end-run.ts';

async function receiptsOf(store: Store, request: RunRequest): Promise<Receipt[]> {
  const setup = await store.artifacts.find(runKeys(request).setup);
  const unread = async (drop: string) => ({
    drop,
    version: (await store.drops.head(drop))?.version ?? '',
    text: 'The file was received, but not read.',
  });
  return setup?.receipts ?? Promise.all(request.drops.map(unread));
}

/** Ends a run whose execution stopped early. Undefined if the run had already ended. */
export async function recordFailure(
  store: Store,
  request: RunRequest,
  reason: string,
): Promise<StoredSummary | undefined> {
  const record = await readRun(store.table, request);
  if (record && record.status !== 'running') return undefined;
  const [state, receipts] = await Promise.all([
    readProgrammeState(store.table, request.programme),
    receiptsOf(store, request),
  ]);
  // The pointer is the truth: a run that moved it is published, whatever happened next.
  if (state.terms.some(({ run }) => run === request.run))
    return endRun(store, request, { status: 'published', receipts });
  return endRun(store, request, { status: 'failed', reason, receipts });
}
