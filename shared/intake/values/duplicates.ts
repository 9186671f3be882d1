import { counted } from '../../domain/common/counts.ts';
import { nameKey } from '../../domain/common/names.ts';
import type { Reading } from '../../domain/dataset.ts';
import type { Roles } from '../columns/roles.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { likelyRole } from '../vocabulary/likely-headers.ts';
import { COURSE_HEADERS, SEMESTER_HEADERS, YEAR_HEADERS } from '../vocabulary/usual-headers.ts';
import type { Group } from './groups.ts';
import { labelsOf } from './labels.ts';
import type { NumericColumn } from './numeric-column.ts';

const LARGEST_PANEL = 7;
const QUESTION_HEADER = /^(survey)?(question|prompt|statement|item|criterion)s?(text|name|label)?$/;

export function variesWithin(groups: readonly Group[], read: (row: number) => unknown): boolean {
  return groups.some(({ rows }) => rows.some((row) => read(row) !== read(rows[0])));
}

/** An unused section, course or semester column that tells repeated rows apart, as advice for the programme file. */
function adviceOn(table: Table, roles: Roles, groups: readonly Group[]): string {
  const varying = (test: (column: Column) => boolean) =>
    table.columns.find((column) => test(column) && variesWithin(groups, (row) => column.code(row)));
  const course = varying(
    ({ key, name }) => COURSE_HEADERS.includes(key) || /section|course/.test(likelyRole(name) ?? ''),
  );
  const column =
    course ??
    varying(({ key, name }) => [...SEMESTER_HEADERS, ...YEAR_HEADERS].includes(key) || likelyRole(name) === 'term');
  const role = course ? (roles.section ? 'course' : 'section') : 'term';
  return column ? `; if "${column.name}" tells them apart, name it under columns.${role} in the programme file` : '';
}

/** Why the rows cannot be single students' responses, if they cannot. */
function whySummaries(indicators: NumericColumn[], responses: NumericColumn | undefined, isUnlikely: boolean) {
  if (responses?.values.some((count) => count > 1))
    return `"${responses.column.name}" shows that each row is a summary`;
  if (indicators.some(({ column }) => column.distributions)) return 'each row counts many answers';
  const averaged = indicators.filter(({ values }) => values.some((value) => Math.abs(2 * value) % 1 > 0)).length;
  return 2 * averaged > indicators.length || (averaged > 0 && isUnlikely) ? 'the rows look like averages' : undefined;
}

function reportDuplicate(table: Table, row: number, first: number, what: string, kind = 'repeat'): void {
  const [here, there] = [table.place(row), table.place(first)];
  const sheet = there.sheet === here.sheet ? '' : ` of sheet "${there.sheet}"`;
  table.findings.add({ ...here, cause: `this repeats the evaluation in row ${there.row}${sheet}, ${what}` }, kind);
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

/** Rows that each hold a question must not pass for students, whose mean would be that of the other columns' counts. */
function checkQuestionRows(table: Table, { shown }: Roles, groups: readonly Group[]): void {
  const ignored = table.settings.columns.ignore?.map(nameKey) ?? [];
  const unused = shown
    .filter(({ column, reason }) => reason && !ignored.includes(nameKey(column)))
    .map(({ column }) => column);
  const question = table.columns.find(
    (column) =>
      unused.includes(column.name) &&
      QUESTION_HEADER.test(column.key) &&
      groups.every(({ rows }) => rows.every((row) => column.code(row) > 0)) &&
      variesWithin(groups, (row) => column.code(row)),
  );
  if (!question) return;
  const cause =
    'each row seems to be one question; name this column under columns.question, with columns.value or columns.counts, or list it under columns.ignore';
  table.findings.add({ column: question.name, cause });
}

/**
 * Decides what rows that repeat an evaluation are, and reports those that cannot be students' responses. They are
 * `evaluations` only if the programme pools them.
 */
export function classifyDuplicates(
  table: Table,
  roles: Roles,
  groups: Group[],
  indicators: NumericColumn[],
  responses?: NumericColumn,
): Reading['rows'] {
  const { repeatedRows } = table.settings;
  const repeated = groups.filter(({ rows }) => rows.length > 1);
  if (roles.expert && labelsOf(roles.expert).some(Boolean)) {
    checkExperts(table, repeated, roles.expert);
    return 'experts';
  }
  if (repeated.length === 0) return 'evaluations';
  // A panel whose members are not named has a row for each too, but fewer than a class has students.
  const isPanel = roles.kind === 'ratings' && !responses && repeated.every(({ rows }) => rows.length <= LARGEST_PANEL);
  if (isPanel && repeatedRows !== 'responses') return 'experts';
  checkQuestionRows(table, roles, repeated);
  const advice = adviceOn(table, roles, repeated);
  const why =
    repeatedRows === 'responses'
      ? undefined
      : whySummaries(indicators, responses, advice !== '' || 2 * repeated.length < groups.length);
  if (why && repeatedRows === 'pool') {
    const weights =
      responses || indicators.some(({ column }) => column.distributions) ? 'by their responses' : 'with equal weights';
    table.findings.notes.push(
      `Rows that repeat an evaluation were pooled ${weights}, for ${counted(repeated.length, 'evaluation')}.`,
    );
    return 'evaluations';
  }
  const remedy =
    advice ||
    `; to take them together, set repeatedRows to pool${responses ? '' : ', or to responses if each is one student'}`;
  for (const { rows } of repeated) {
    const elsewhere = rows.find((row) => table.sheet.code(row) !== table.sheet.code(rows[0]));
    if (why)
      for (const row of rows.slice(1)) reportDuplicate(table, row, rows[0], `but ${why}${remedy}`, 'repeated summary');
    else if (elsewhere)
      reportDuplicate(table, elsewhere, rows[0], 'and the sheets are not named after terms, as "2026 Fall" is');
  }
  if (advice && !why) table.findings.notes.push(`Responses were pooled over several courses or semesters${advice}.`);
  return 'responses';
}
