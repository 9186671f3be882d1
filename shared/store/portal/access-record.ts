/** Who looked at other people's results in the portal, and who did what there. */
import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { itemKind } from '../item-kind.ts';
import { freeText, teacherId } from '../schemas/kind.ts';
import type { Table } from '../table.ts';
import { ACCESS_RECORD } from './keys.ts';

/** Whose results a view or an action concerned. */
export interface Subject {
  teacher?: TeacherId;
  term?: Term;
  department?: string;
  run?: string;
}

export interface AccessEntry extends Subject {
  /** Sorts by time. */
  id: string;
  at: string;
  /** Missing once that person has been erased. */
  by?: { user: string; teacher?: TeacherId };
  /** What they did, such as "viewed a dossier". */
  action: string;
}

const keyOf = (programme: string, id: string) => ({ pk: ACCESS_RECORD + programme, sk: id });

export const ACCESS_ENTRY = itemKind<AccessEntry>({
  name: 'access-entry',
  personal: 'marked',
  schema: z.object({
    id: z.string(),
    at: z.string(),
    by: z.optional(z.object({ user: freeText, teacher: z.optional(teacherId) })),
    action: z.string(),
    teacher: z.optional(teacherId),
    term: z.optional(z.string()),
    department: z.optional(z.string()),
    run: z.optional(z.string()),
  }),
  find: async ({ table }, programme) =>
    (await readAccessRecord(table, programme)).map((content) => ({ key: keyOf(programme, content.id), content })),
});

export async function recordAccess(table: Table, programme: string, entry: Omit<AccessEntry, 'id' | 'at'>) {
  const at = new Date().toISOString();
  const id = `${at}-${randomUUID().slice(0, 13)}`;
  await table.put(keyOf(programme, id), { ...entry, id, at });
}

/** Newest first. `after` is the id of the last entry of the page before. */
export async function readAccessRecord(
  table: Table,
  programme: string,
  page: { after?: string; limit?: number } = {},
): Promise<AccessEntry[]> {
  return (await table.query(ACCESS_RECORD + programme, { ...page, descending: true })).map(ACCESS_ENTRY.check);
}
