import { sameTeacher, type TeacherId } from '../../../domain/teacher.ts';
import { type AccessEntry, readAccessRecord } from '../../../store/portal/access-record.ts';
import type { Table } from '../../../store/table.ts';

const PAGE = 50;
/** How many entries one request looks through. */
const SEARCHED = 10_000;

/** A page of the access record, newest first: all of it, or what a person did and what concerned them. */
export async function accessPage(
  table: Table,
  programme: string,
  { after, person }: { after?: string; person?: TeacherId },
): Promise<{ entries: AccessEntry[]; older?: string }> {
  const limit = person === undefined ? PAGE + 1 : SEARCHED;
  const read = await readAccessRecord(table, programme, { after, limit });
  const concerns = ({ teacher, by }: AccessEntry) =>
    person === undefined || [teacher, by?.teacher, by?.user].some((id) => id !== undefined && sameTeacher(id, person));
  const found = read.filter(concerns);
  const entries = found.slice(0, PAGE);
  if (found.length > PAGE) return { entries, older: entries.at(-1)?.id };
  return { entries, older: read.length === limit ? read.at(-1)?.id : undefined };
}
