import { counted } from '../../domain/common/counts.ts';
import { nameKey, quoted, some, tidy } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import { detailKeys, filled, findHeader, teacherKeys } from '../files/find-header.ts';
import { Findings } from '../files/findings.ts';
import { MAX_CELLS, MAX_COLUMNS, MAX_DISTINCT_CELLS } from '../files/limits.ts';
import type { OpenedFile } from '../files/open.ts';
import type { Sheet, TableFile } from '../files/sheet.ts';
import { type IntakeSettings, namedKeys } from '../programme/settings.ts';
import { isUnneededText, likelyTeacher, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import { classifyRows, type Layout, type SkipReason, type TableVisitor } from './classify-rows.ts';
import { Column } from './column.ts';

const MAX_UNUSED_TEXTS = 1_000;
const ROWS_BETWEEN_CHECKS = 1_024;
const SKIP_REASONS: Record<SkipReason, string> = {
  title: 'titles',
  total: 'totals or averages',
  remark: 'remarks',
  preview: 'previews or tests of the survey',
};

/** The data rows of all of a file's sheets, with columns matched by header. */
export interface Table {
  columns: Column[];
  rows: number;
  /** The sheet of each row. */
  sheet: Column;
  /** The sheets that hold a table. */
  sheetNames: string[];
  delimiter?: string;
  settings: IntakeSettings;
  findings: Findings;
  /** Where a row, or a cell, is in the file. */
  place(row: number, column?: Column): Pick<Problem, 'sheet' | 'row' | 'column'>;
}

/** Reports all cells of the column that hold these texts as one problem, at the first of them. */
export function reportCells(table: Table, column: Column, codes: number[], cause: (text: string) => string): void {
  if (codes.length === 0) return;
  const repeats = codes.reduce((total, code) => total + column.counts[code], -1);
  const place = table.place(column.firstRow(codes[0]), column);
  table.findings.add({ ...place, cause: cause(tidy(column.texts[codes[0]])), ...(repeats > 0 && { repeats }) });
}

export function layoutOf(
  sheet: Sheet,
  { delimiter }: TableFile,
  settings: IntakeSettings,
  keys = teacherKeys(settings),
): Layout | undefined {
  const headerAt = findHeader(sheet.preview, keys.length > 0 ? keys : undefined);
  if (headerAt === undefined || sheet.hidden) return undefined;
  const wanted = new Set([...namedKeys(settings), ...USUAL_HEADERS.rating]);
  return { headerAt, keys, details: detailKeys(settings), wanted, isText: delimiter !== undefined };
}

function missingTeacher({ sheets }: TableFile, { columns }: IntakeSettings): Problem {
  const sheet = sheets.find(({ preview }) => findHeader(preview) !== undefined);
  const at = sheet && findHeader(sheet.preview);
  const missing = `there is no "${columns.teacher ?? 'teacher'}" column`;
  if (at === undefined) return { cause: `${missing}, nor a header row with two columns or more` };
  const likely = likelyTeacher(filled(sheet?.preview[at] ?? []));
  const advice = `${likely ? `if it is "${likely}", say so` : 'name it'} under columns.teacher in the programme file`;
  return { sheet: sheet?.name, row: at + 1, cause: `${missing}; ${advice}, which "lectern init" drafts` };
}

function checkSize({ columns, rows, findings }: Table): void {
  const refuse = (limit: number, noun: string) =>
    findings.stop({ cause: `there are more than ${counted(limit, noun)}; split the file by term or department` });
  if (columns.length > MAX_COLUMNS) refuse(MAX_COLUMNS, 'column');
  if (columns.length * rows > MAX_CELLS) refuse(MAX_CELLS, 'cell');
  const distinct = columns.reduce((total, { texts }) => total + texts.length, 0);
  if (distinct > MAX_DISTINCT_CELLS) refuse(MAX_DISTINCT_CELLS, 'distinct value');
}

/** Fills the table from a sheet's rows. The nth column with some header continues the nth one of earlier headers. */
function collector(table: Table, rowNumbers: number[], skipped: Map<SkipReason, number[]>, sheet = ''): TableVisitor {
  const named = namedKeys(table.settings);
  let targets: Column[] = [];
  function target(name: string, names: string[]): Column {
    const key = nameKey(name);
    const known = table.columns.find((column) => column.key === key && !targets.includes(column));
    if (known) return known;
    const column = new Column(name);
    if (!named.has(key) && isUnneededText(name, names)) column.maxTexts = MAX_UNUSED_TEXTS;
    table.columns.push(column);
    return column;
  }
  return {
    header(names) {
      targets = [];
      for (const name of names) targets.push(target(name, names));
      checkSize(table);
    },
    data(cells, row, types) {
      const at = table.rows++;
      for (let j = 0; j < cells.length; j++) {
        if (cells[j] === '') continue;
        while (j >= targets.length) targets.push(target('', []));
        targets[j].set(at, cells[j], types?.[j]);
      }
      table.sheet.set(at, sheet);
      rowNumbers.push(row);
      if (at % ROWS_BETWEEN_CHECKS === 0) checkSize(table);
    },
    skip(kind, _, row) {
      if (!skipped.get(kind)?.push(row)) skipped.set(kind, [row]);
    },
  };
}

/** `teacher` says whether the header must name the teacher column. */
export function readTable(file: OpenedFile, settings: IntakeSettings, teacher: 'required' | 'optional'): Table {
  const { tableFile } = file;
  const findings = new Findings(file.name);
  findings.notes.push(...file.notes);
  const hasTeacher = tableFile.sheets.some((sheet) => layoutOf(sheet, tableFile, settings));
  const keys = hasTeacher || teacher === 'required' ? teacherKeys(settings) : [];
  const rowNumbers: number[] = [];
  const table: Table = {
    columns: [],
    rows: 0,
    sheet: new Column('sheet'),
    sheetNames: [],
    delimiter: tableFile.delimiter,
    settings,
    findings,
    place: (row, column) => ({ sheet: table.sheet.text(row) || undefined, row: rowNumbers[row], column: column?.name }),
  };
  const skipped = new Map<SkipReason, number[]>();
  const unread: string[] = [];
  for (const sheet of tableFile.sheets) {
    const layout = layoutOf(sheet, tableFile, settings, keys);
    if (layout) classifyRows(sheet, layout, collector(table, rowNumbers, skipped, sheet.name), findings);
    if (sheet.name && sheet.preview.some((cells) => cells.length > 0))
      (layout ? table.sheetNames : unread).push(sheet.name);
  }
  if (table.columns.length === 0) findings.stop(missingTeacher(tableFile, settings));
  if (table.rows === 0) findings.stop({ cause: 'there are no rows of data under the header' });
  for (const [kind, rows] of skipped) {
    findings.notes.push(`Skipped as ${SKIP_REASONS[kind]}: ${rows.length === 1 ? 'row' : 'rows'} ${some(rows)}.`);
  }
  if (unread.length > 0) findings.notes.push(`Sheets not read, being hidden or without teachers: ${quoted(unread)}.`);
  return table;
}
