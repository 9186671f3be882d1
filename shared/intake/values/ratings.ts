import { unique } from '../../domain/common/collections.ts';
import { tidy } from '../../domain/common/names.ts';
import type { Reading } from '../../domain/dataset.ts';
import { quoteCell } from '../files/findings.ts';
import type { Cells } from '../tables/cells.ts';
import { type Column, countCells } from '../tables/column.ts';
import { reportCells, type Table } from '../tables/table.ts';
import { stepOf, wordKey } from '../vocabulary/answer-words.ts';
import { gradeScaleOf, MAX_GRADES } from './grades.ts';
import type { Group } from './groups.ts';
import { codesWhere, type NumberReader, type NumericColumn } from './numeric-column.ts';

/** A rating column as grade words: one per text of the column, '' for unrated. */
export interface GradeColumn {
  column: Column;
  words: string[];
}

/** Unknown words up to this share of a column of known grades are reported as typing errors. */
const RARE = 0.05;

function gradeColumnOf(column: Column, cells: Cells): GradeColumn {
  const read = cells.of(column);
  const words = column.texts.map((text, code) => (read[code] === null || cells.isCode(read[code]) ? '' : tidy(text)));
  return { column, words };
}

function checkGrades(table: Table, { column, words }: GradeColumn, cells: Cells): void {
  const { grades } = table.settings;
  const report = (test: (code: number) => boolean, cause: string) =>
    reportCells(
      table,
      column,
      codesWhere(column, (code) => words[code] !== '' && test(code)),
      (text) => `${quoteCell(text)} ${cause}`,
    );
  if (!grades && unique(words.filter(Boolean).map(wordKey)).length > MAX_GRADES) {
    table.findings.add({
      column: column.name,
      cause: `the ratings are neither numbers nor up to ${MAX_GRADES} grade words`,
    });
    return;
  }
  const scale = gradeScaleOf(words.filter(Boolean), table.settings);
  const isUnknown = (code: number) => words[code] !== '' && stepOf(scale, wordKey(words[code])) < 0;
  if (grades) {
    report(isUnknown, "is not among the programme's grades");
    return;
  }
  const isNumeric = (code: number) =>
    Boolean(cells.of(column)[code]?.number) || /^[\d.,]+(\W|$)|^[#=]/.test(words[code]);
  report(isNumeric, 'is neither a plain number among numbers nor a grade word');
  report((code) => words[code].length > 60 || words[code].includes('@'), 'is not a grade word');
  const unknown = countCells(column, (_, code) => isUnknown(code));
  if (unknown <= RARE * countCells(column, (_, code) => words[code] !== '')) {
    report((code) => isUnknown(code) && !isNumeric(code), 'does not fit the other grades; list them all under grades');
  }
}

function differsWithin(groups: readonly Group[], { column, words }: GradeColumn): Group | undefined {
  const keys = words.map(wordKey);
  return groups.find(({ rows }) => unique(rows.map((row) => keys[column.code(row)]).filter(Boolean)).length > 1);
}

/** Reads the rating columns as numbers or as grade words. Students' answers in words are averaged like any other. */
export function readRatings(
  table: Table,
  columns: Column[],
  { cells, numbers, groups, rows }: { cells: Cells; numbers: NumberReader; groups: Group[]; rows: Reading['rows'] },
): { measures: NumericColumn[]; gradings: GradeColumn[] } {
  const { grades, ratingScale, scale } = table.settings;
  const count = (test: (column: Column, code: number) => boolean) =>
    columns.reduce((total, column) => total + countCells(column, (_, code) => test(column, code)), 0);
  const figures = count((column, code) => Boolean(cells.of(column)[code]?.number));
  const answered = count((column, code) => cells.of(column)[code] !== null);
  const gradings = grades || 2 * figures < answered ? columns.map((column) => gradeColumnOf(column, cells)) : [];
  const differing = rows === 'responses' && gradings.find((grading) => differsWithin(groups, grading));
  if (gradings.length === 0 || (differing && !grades && cells.words(columns).length > 0)) {
    return { measures: columns.map((column) => numbers.answers(column, ratingScale ?? scale)), gradings: [] };
  }
  if (differing) {
    const place = table.place(differsWithin(groups, differing)?.rows[0] ?? 0, differing.column);
    table.findings.add({
      ...place,
      cause: 'the rows of this evaluation give different grades; name who gave each in an "expert" column',
    });
  }
  for (const grading of gradings) checkGrades(table, grading, cells);
  return { measures: [], gradings };
}
