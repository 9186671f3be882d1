import { wordsOf } from '../../domain/common/names.ts';
import { type Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { FIRST_NAME, ROSTER_HEADERS, SURNAME } from '../vocabulary/usual-headers.ts';
import { type Keys, namedColumns, usualColumn } from './keys.ts';

/** At most one column each, but for a name in several parts. */
export type RosterColumns = Record<'name' | 'email' | 'chair', Column[]>;

const ROSTER_FILE = /roster|staff|directory|personnel/i;

export function findRosterColumns(table: Table, keys: Keys): RosterColumns {
  const find = (role: keyof RosterColumns) => {
    const named = namedColumns(table, role);
    const usual = usualColumn(table, ROSTER_HEADERS[role]);
    return named.length > 0 || !usual || keys.teacher.includes(usual) ? named : [usual];
  };
  const parts = [FIRST_NAME, SURNAME].flatMap(
    (part) => table.columns.find(({ name }) => part.test(wordsOf(name).join(' '))) ?? [],
  );
  const name = find('name');
  return { name: name.length > 0 ? name : parts, email: find('email'), chair: find('chair') };
}

/** Whether all of each teacher's rows have the same text in this column, as students' names and emails would not. */
function describesTeacher({ rows }: Table, teacher: Column[], column: Column): boolean {
  const codes = new Map<string, number>();
  for (let row = 0; row < rows; row++) {
    const id = teacher.map((part) => part.text(row)).join(' ');
    if ((codes.get(id) ?? column.code(row)) !== column.code(row)) return false;
    codes.set(id, column.code(row));
  }
  return true;
}

/**
 * Whether a file without ratings is a list of staff. Its emails let people into the portal, so a survey whose answers
 * were not understood must never pass for one. A column of numbers, such as a room's, is allowed only where the
 * chairs' column or the file's name says what it is.
 */
export function isRoster(
  table: Table,
  keys: Keys,
  { name, email, chair }: RosterColumns,
  indicators: Column[],
): boolean {
  const isSurvey = keys.responses || keys.section || keys.expert || keys.comments.length > 0;
  const hasSubmissions = table.columns.some(({ key }) => /timestamp|^student|^respon|^submi|^completiontime/.test(key));
  if (isSurvey || hasSubmissions || keys.teacher.length === 0) return false;
  const isNamedSo = ROSTER_FILE.test(table.findings.file) && email.length > 0;
  const hasNumbers =
    indicators.length > 0 &&
    (table.settings.listed.length > 0 || indicators.length > 2 || !(chair.length > 0 || isNamedSo));
  if (hasNumbers) return false;
  const personal = [...name, ...email, ...keys.audit].filter((column) => !keys.teacher.includes(column));
  const hasOnlyDepartments =
    keys.department && table.columns.filter((column) => !isBlank(column)).length <= keys.teacher.length + 1;
  if (personal.length + chair.length === 0) return Boolean(hasOnlyDepartments);
  return [...name, ...email].every((column) => describesTeacher(table, keys.teacher, column));
}
