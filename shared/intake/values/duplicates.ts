import type { Reading } from '../../domain/dataset.ts';
import type { Roles } from '../columns/roles.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { COURSE_HEADERS, SEMESTER_HEADERS, YEAR_HEADERS } from '../vocabulary/usual-headers.ts';
import type { Group } from './groups.ts';
import { labelsOf } from './labels.ts';
import type { NumericColumn } from './numeric-column.ts';

export function variesWithin(groups: readonly Group[], read: (row: number) => unknown): boolean {
  return groups.some(({ rows }) => rows.some((row) => read(row) !== read(rows[0])));
}

/** An unused course or semester column that tells repeated rows apart, as advice for the programme file. */
function adviceOn(table: Table, roles: Roles, groups: readonly Group[]): string {
  const varying = (keys: string[]) =>
    table.columns.find((column) => keys.includes(column.key) && variesWithin(groups, (row) => column.code(row)));
  const course = varying(COURSE_HEADERS);
  const column = course ?? varying([...SEMESTER_HEADERS, ...YEAR_HEADERS]);
  const role = course ? (roles.section ? 'course' : 'section') : 'term';
  return column ? `; if "${column.name}" tells them apart, name it under columns.${role} in the programme file` : '';
}

function reportDuplicate(table: Table, row: number, first: number, what: string): void {
  const [here, there] = [table.place(row), table.place(first)];
  const sheet = there.sheet === here.sheet ? '' : ` of sheet "${there.sheet}"`;
  table.findings.add({ ...here, cause: `this repeats the evaluation in row ${there.row}${sheet}, ${what}` }, 'repeat');
}

function checkExperts(table: Table, groups: readonly Group[], expert: Column): void {
  const labels = labelsOf(expert);
  for (const { rows } of groups) {
    const seen = new Map<string, number>();
    for (const row of rows) {
      const name = labels[expert.code(row)].toLowerCase();
      const first = seen.get(name);
      if (first === undefined) seen.set(name, row);
      else reportDuplicate(table, row, first, 'by the same expert');
    }
  }
}

/** Decides what rows that repeat an evaluation are, and reports those that cannot be students' responses. */
export function classifyDuplicates(
  table: Table,
  roles: Roles,
  groups: Group[],
  indicators: NumericColumn[],
  responses?: NumericColumn,
): Reading['rows'] {
  const repeated = groups.filter(({ rows }) => rows.length > 1);
  if (roles.expert && labelsOf(roles.expert).some(Boolean)) {
    checkExperts(table, repeated, roles.expert);
    return 'experts';
  }
  if (repeated.length === 0) return 'evaluations';
  const advice = adviceOn(table, roles, repeated);
  const hasAverages = indicators.some(({ values }) => values.some((value) => Math.abs(2 * value) % 1 > 0));
  let why: string | undefined;
  if (responses?.values.some((count) => count > 1))
    why = `but "${responses.column.name}" shows that each row is a summary`;
  else if (hasAverages && (advice || 2 * repeated.length < groups.length)) why = 'but the rows look like averages';
  for (const { rows } of repeated) {
    const elsewhere = rows.find((row) => table.sheet.code(row) !== table.sheet.code(rows[0]));
    if (why) for (const row of rows.slice(1)) reportDuplicate(table, row, rows[0], why + advice);
    else if (elsewhere)
      reportDuplicate(table, elsewhere, rows[0], 'and the sheets are not named after terms, as "2026 Fall" is');
  }
  if (advice && !why) table.findings.notes.push(`Responses were pooled over several courses or semesters${advice}.`);
  return 'responses';
}
