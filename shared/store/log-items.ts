import type { LogEntry } from '../domain/history/log.ts';
import { itemKind } from './item-kind.ts';
import { LOG } from './partitions.ts';
import { logEntry } from './schemas/log.ts';
import type { Table } from './table.ts';

const toItem = (programme: string, entry: LogEntry) => ({
  key: { pk: LOG + programme, sk: String(entry.sequence).padStart(10, '0') },
  content: entry,
});

export const LOG_ENTRY = itemKind<LogEntry>({
  name: 'log entry',
  personal: 'marked',
  schema: logEntry,
  find: async ({ table }, programme) => (await readLogItems(table, programme)).map((entry) => toItem(programme, entry)),
});

async function readLogItems(table: Table, programme: string): Promise<LogEntry[]> {
  return (await table.query(LOG + programme)).map(LOG_ENTRY.check);
}

export function writeLogItems(table: Table, programme: string, entries: LogEntry[]): Promise<void> {
  return table.putAll(entries.map((entry) => toItem(programme, entry)));
}

/** The log as of one state of the programme, oldest first. */
export async function readLog(
  table: Table,
  { programme, sequence, latest }: { programme: string; sequence: number; latest: LogEntry[] },
): Promise<LogEntry[]> {
  const stored = sequence - latest.length;
  const entries = stored > 0 ? (await readLogItems(table, programme)).slice(0, stored) : [];
  if (entries.length < stored || entries.some((entry, i) => entry.sequence !== i + 1)) {
    throw new Error(`The log of the programme "${programme}" is damaged: entries are missing.`);
  }
  return [...entries, ...latest];
}
