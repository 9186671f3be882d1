import { counted } from '../../domain/common/counts.ts';
import { nameKey, quoted, some } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import { filled, findHeader, teacherKeys } from '../files/find-header.ts';
import { Findings } from '../files/findings.ts';
import { MAX_CELLS, MAX_COLUMNS, MAX_DISTINCT_CELLS, MAX_PEOPLE } from '../files/limits.ts';
import type { OpenedFile } from '../files/open.ts';
import type { TableFile } from '../files/sheet.ts';
import { type IntakeSettings, namedKeys, teacherHeaders } from '../programme/settings.ts';
import { likelyTeacher } from '../vocabulary/likely-headers.ts';
import { isUnneededText, ROSTER_HEADERS } from '../vocabulary/usual-headers.ts';
import { classifyRows, type SkipReason, type TableVisitor } from './classify-rows.ts';
import { Column } from './column.ts';
import { layoutOf } from './layout.ts';
import type { Table } from './table.ts';

const MAX_UNUSED_TEXTS = 1_000;
const ROWS_BETWEEN_CHECKS = 1_024;
const MOST_LISTED_ROWS = 50;
const SKIP_REASONS: Record<SkipReason, string> = {
  title: 'titles',
  total: 'totals or averages',
  remark: 'remarks',
  preview: 'previews or tests of the survey',
  listed: 'the programme says',
  'no teacher': 'having no teacher',
};

export function missingTeacher({ sheets }: TableFile, settings: IntakeSettings): Problem {
  const sheet = sheets.find(({ preview }) => findHeader(preview) !== undefined);
  const at = sheet && findHeader(sheet.preview);
  const missing = `there is no "${teacherHeaders(settings)[0] ?? 'teacher'}" column`;
  const draft = 'in the programme file, which "lectern init" drafts';
  if (at === undefined) {
    return { cause: `${missing}, nor a header row with two columns or more; name the columns under header ${draft}` };
  }
  const likely = likelyTeacher(filled(sheet?.preview[at] ?? []));
  const advice = likely
    ? `if it is "${likely}", say so under columns.teacher ${draft}`
    : `name it under columns.teacher ${draft}. For one teacher's file, give --teacher ID or set fileName`;
  return { sheet: sheet?.name, row: at + 1, cause: `${missing}; ${advice}` };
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
    if (!named.has(key) && isUnneededText(name, names)) {
      // Whether this is a roster, which needs its names and emails, is known only once all rows are read.
      column.maxTexts = Object.values(ROSTER_HEADERS).flat().includes(key) ? MAX_PEOPLE : MAX_UNUSED_TEXTS;
    }
    table.columns.push(column);
    return column;
  }
  return {
    header(written) {
      // The programme names a column that has no header by its position.
      const names = written.map((name, j) => name || (named.has(`column${j + 1}`) ? `column ${j + 1}` : ''));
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

/** Gives each blank cell the text above it, within its sheet. */
function fillDown({ rows, sheet }: Table, column: Column): void {
  for (let row = 1; row < rows; row++) {
    const isBlank = column.text(row).trim() === '' && sheet.code(row) === sheet.code(row - 1);
    if (isBlank) column.set(row, column.text(row - 1));
  }
}

/** `teacher` says whether the header must name the teacher column. */
export function readTable(file: OpenedFile, settings: IntakeSettings, teacher: 'required' | 'optional'): Table {
  const { tableFile, name: fileName } = file;
  const findings = new Findings(fileName);
  findings.notes.push(...file.notes);
  const layoutsWith = (keys: string[]) =>
    tableFile.sheets.map((sheet) => layoutOf(sheet, tableFile, settings, { keys, fileName }));
  const withTeacher = layoutsWith(teacherKeys(settings));
  const layouts = withTeacher.some(Boolean) || teacher === 'required' ? withTeacher : layoutsWith([]);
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
  tableFile.sheets.forEach((sheet, i) => {
    const layout = layouts[i];
    if (layout) classifyRows(sheet, layout, collector(table, rowNumbers, skipped, sheet.name), findings);
    if (layout?.header && layout.header !== settings.header) {
      findings.notes.push('The first rows have no header above them, and were read under the one further down.');
    }
    if (sheet.name && sheet.preview.some((cells) => cells.length > 0))
      (layout ? table.sheetNames : unread).push(sheet.name);
  });
  if (table.columns.length === 0) findings.stop(missingTeacher(tableFile, settings));
  if (table.rows === 0) findings.stop({ cause: 'there are no rows of data under the header' });
  const filledKeys = settings.fillDown?.map(nameKey) ?? [];
  for (const column of table.columns) if (filledKeys.includes(column.key)) fillDown(table, column);
  for (const column of table.columns) column.compact();
  for (const [kind, rows] of skipped) {
    findings.notes.push(
      `Skipped as ${SKIP_REASONS[kind]}: ${rows.length === 1 ? 'row' : 'rows'} ${some(rows, MOST_LISTED_ROWS)}.`,
    );
  }
  if (unread.length > 0) findings.notes.push(`Sheets not read, being hidden or without teachers: ${quoted(unread)}.`);
  return table;
}
