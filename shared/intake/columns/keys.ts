/** Finds the columns that say whose row it is and how it was rated. */
import { nameKey, tidy, wordsOf } from '../../domain/common/names.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { isNumeric } from '../files/find-header.ts';
import { namedKeys } from '../programme/settings.ts';
import { type Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { PANEL_HEADER, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import { findTermColumns } from './term-columns.ts';

const SINGLE_ROLES = [
  'section',
  'term',
  'department',
  'crossList',
  'responses',
  'enrolled',
  'rating',
  'expert',
  'question',
  'value',
] as const;

/** A column with one of these headers keeps its role when it is audited. */
const AUDITABLE_HEADERS = [...USUAL_HEADERS.department, ...USUAL_HEADERS.responses, ...USUAL_HEADERS.enrolled];

export interface Keys extends Partial<Record<(typeof SINGLE_ROLES)[number] | 'year', Column>> {
  /** The cells of these columns, joined by a space, are the teacher's id. */
  teacher: Column[];
  course: Column[];
  ratings: Column[];
  audit: Column[];
  comments: Column[];
}

export function keyColumns(keys: Keys): [role: string, column: Column][] {
  return Object.entries(keys).flatMap(([role, columns]) =>
    [columns ?? []].flat().map((column): [string, Column] => [role, column]),
  );
}

/** The column with this header. Two of them must agree in every row, or one be empty. */
export function columnWithKey({ columns, rows, findings }: Table, key: string): Column | undefined {
  const all = columns.filter((column) => column.key === key);
  const [first, ...others] = all.filter((column) => !isBlank(column));
  for (const other of others) {
    let row = 0;
    while (row < rows && tidy(other.text(row)) === tidy(first.text(row))) row++;
    if (row < rows)
      findings.add({ column: first.name, cause: 'two columns have this header, but other values; rename one' });
  }
  return first ?? all[0];
}

/** Those of the columns that the programme names for a role which the table has. */
export function namedColumns(table: Table, role: keyof Columns): Column[] {
  return [table.settings.columns[role] ?? []].flat().flatMap((name) => columnWithKey(table, nameKey(name)) ?? []);
}

/** The first column with one of these headers to which the programme gives no other use. */
export function usualColumn(table: Table, keys: readonly string[]): Column | undefined {
  const { audit = [], ignore = [], ...others } = table.settings.columns;
  const columns = { ...others, audit: audit.filter((name) => !AUDITABLE_HEADERS.includes(nameKey(name))) };
  const taken = new Set([...namedKeys({ ...table.settings, columns }), ...ignore.map(nameKey)]);
  const key = keys.find(
    (candidate) => !taken.has(candidate) && table.columns.some((column) => column.key === candidate),
  );
  return key === undefined ? undefined : columnWithKey(table, key);
}

function teacherColumns(table: Table): Column[] {
  const named = namedColumns(table, 'teacher');
  if (named.length > 0) return named;
  const usual = usualColumn(table, table.settings.columns.teacher ? ['teacher'] : USUAL_HEADERS.teacher);
  return usual ? [usual] : [];
}

/** `term` is the one that the file was sent for. */
export function findKeys(table: Table, term: string): Keys {
  const { columns: wanted } = table.settings;
  const [course, ratings, comments] = (['course', 'ratings', 'comments'] as const).map((role) =>
    namedColumns(table, role),
  );
  const keys: Keys = { teacher: teacherColumns(table), course, ratings, comments, audit: [] };
  for (const role of SINGLE_ROLES) {
    // A rating under another header than the programme's may be another judgement, and is not taken for it.
    const mayBeUsual = role !== 'rating' || !(wanted.rating || wanted.ratings);
    keys[role] = namedColumns(table, role)[0] ?? (mayBeUsual ? usualColumn(table, USUAL_HEADERS[role]) : undefined);
  }
  if (keys.question?.key === 'questions' && !wanted.question && keys.question.texts.slice(1).every(isNumeric))
    keys.question = undefined;
  const panel = table.columns.filter(
    ({ name, key }) => PANEL_HEADER.test(wordsOf(name).join(' ')) && usualColumn(table, [key]),
  );
  if (!wanted.ratings && !keys.rating && panel.length > 1) keys.ratings = panel;
  // An attribute may be named by its role, as "enrolled" is, whatever the column's header.
  keys.audit = (wanted.audit ?? []).flatMap(
    (name) =>
      columnWithKey(table, nameKey(name)) ?? keyColumns(keys).find(([role]) => role === nameKey(name))?.[1] ?? [],
  );
  return { ...keys, ...findTermColumns(keys.term, (headers) => usualColumn(table, headers), term) };
}
