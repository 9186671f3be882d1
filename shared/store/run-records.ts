import * as z from 'zod/mini';
import type { RunSummary } from '../analysis/results/summary.ts';
import type { RunRef } from '../domain/run/run.ts';
import { itemKind } from './item-kind.ts';
import { RUN_RECORDS } from './partitions.ts';
import { freeText } from './schemas/kind.ts';
import type { Table } from './table.ts';

/** What `lectern runs` lists. */
export interface RunRecord
  extends Pick<RunSummary, 'programme' | 'run' | 'status' | 'startedAt' | 'terms' | 'reason'>,
    Partial<Pick<RunSummary, 'counts'>> {
  kind: 'drop' | 'close' | 'retrain' | 'exclude';
  endedAt?: string;
  /** The winning family, or the method that needed no search. */
  method?: string;
}

/** An item holds 400 KB; the whole reason is in run.json. */
const REASON_LENGTH = 2000;

const partition = (programme: string) => RUN_RECORDS + programme;
const keyOf = ({ programme, run }: RunRef) => ({ pk: partition(programme), sk: run });

export const RUN_RECORD = itemKind<RunRecord>({
  name: 'run record',
  personal: 'marked',
  schema: z.object({
    programme: z.string(),
    run: z.string(),
    kind: z.enum(['drop', 'close', 'retrain', 'exclude']),
    status: z.enum(['running', 'published', 'accepted', 'rejected', 'held', 'superseded', 'failed']),
    startedAt: z.string(),
    terms: z.array(z.string()),
    reason: z.optional(freeText),
  }),
  find: async ({ table }, programme) =>
    (await listRuns(table, programme)).map((content) => ({ key: keyOf(content), content })),
});

type StoredRecord = RunRecord & { format?: number };

/** Format 1 stored records just so. */
const toRecord = ({ format: _, ...record }: StoredRecord) => RUN_RECORD.check(record);

export async function readRun(table: Table, ref: RunRef): Promise<RunRecord | undefined> {
  const item = await table.get<StoredRecord>(keyOf(ref));
  return item && toRecord(item);
}

/** Oldest first. */
export async function listRuns(table: Table, programme: string): Promise<RunRecord[]> {
  return (await table.query<StoredRecord>(partition(programme))).map(toRecord);
}

/** With `unlessEnded`, leaves the record of a run that has ended as it is, and returns false. */
export function writeRun(table: Table, record: RunRecord, { unlessEnded = false } = {}): Promise<boolean> {
  return table.put(
    keyOf(record),
    { ...record, reason: record.reason?.slice(0, REASON_LENGTH) },
    unlessEnded ? { attribute: 'status', equals: 'running' } : undefined,
  );
}
