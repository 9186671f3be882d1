import type { RunSummary } from '../analysis/results/summary.ts';
import type { RunRef } from '../domain/run/run.ts';
import { RUN_RECORDS } from './partitions.ts';
import type { Table } from './table.ts';

/** What `lectern runs` lists. */
export interface RunRecord
  extends Pick<RunSummary, 'programme' | 'run' | 'status' | 'startedAt' | 'terms' | 'reason'>,
    Partial<Pick<RunSummary, 'counts'>> {
  kind: 'drop' | 'close';
  endedAt?: string;
  /** The winning family, or `fce`. */
  method?: string;
}

/** An item holds 400 KB; the whole reason is in run.json. */
const REASON_LENGTH = 2000;

const partition = (programme: string) => RUN_RECORDS + programme;
const keyOf = ({ programme, run }: RunRef) => ({ pk: partition(programme), sk: run });

export function readRun(table: Table, ref: RunRef): Promise<RunRecord | undefined> {
  return table.get<RunRecord>(keyOf(ref));
}

/** Oldest first. */
export function listRuns(table: Table, programme: string): Promise<RunRecord[]> {
  return table.query<RunRecord>(partition(programme));
}

/** With `unlessEnded`, leaves the record of a run that has ended as it is, and returns false. */
export function writeRun(table: Table, record: RunRecord, { unlessEnded = false } = {}): Promise<boolean> {
  return table.put(
    keyOf(record),
    { ...record, reason: record.reason?.slice(0, REASON_LENGTH) },
    unlessEnded ? { attribute: 'status', equals: 'running' } : undefined,
  );
}
