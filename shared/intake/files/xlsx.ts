import { type CellObject, read, SSF, utils, type WorkBook, type WorkSheet, write } from '@e965/xlsx';
import { strFromU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import { counted } from '../../domain/counts.ts';
import { Rejection } from '../../domain/rejection.ts';
import type { Findings } from './findings.ts';
import { inMebibytes, MAX_COLUMNS, MAX_WORKBOOK_BYTES } from './limits.ts';
import { OPENING_ROWS, REAL_NUMBER, type Sheet, type Source } from './sheet.ts';

const AMBIGUOUS = /^-?[1-9]\d{0,2}\.\d{3}%?$/;
const CELL_PARTS = /worksheets\/[^/]+\.xml$|sharedStrings\.xml$/;

/** Each part gets the room that it declares and no more, so the limit holds for a file that understates it too. */
function unpack(bytes: Uint8Array, findings: Findings): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize, size }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += Math.max(originalSize, size);
      if (total <= MAX_WORKBOOK_BYTES) return true;
      const limit = inMebibytes(MAX_WORKBOOK_BYTES);
      return findings.stop({ cause: `the workbook unpacks to more than ${limit}; send it as CSV` });
    },
  });
}

/** A number at full precision, unless its format changes what it means: a percentage, a date or a padded id. */
function numberText(value: number, format: string): string {
  if (format.replace(/"[^"]*"|\\./g, '').includes('%')) return `${Number((value * 100).toPrecision(15))}%`;
  const padded = /^("[^"]*"|\\.)*00[-0\\ ]*$/.test(format) && Number.isInteger(value);
  return padded ? SSF.format(format, value) : String(value);
}

function cellText(cell: CellObject | undefined): string {
  if (!cell) return '';
  const { t: type, v: value, z: format = 'General', f: formula } = cell;
  if (formula && (value === undefined || type === 'z' || Number.isNaN(value))) return '=formula without a result';
  if (value === undefined || Number.isNaN(value)) return '';
  if (type === 'e') return utils.format_cell(cell);
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? '#DATE!' : value.toJSON().replace(/T00:00:00.*/, '');
  if (typeof value !== 'number') return String(value);
  const text = format === 'General' ? String(value) : numberText(value, String(format));
  return AMBIGUOUS.test(text) ? text + REAL_NUMBER : text;
}

function rowsOf(sheet: WorkSheet, name: string, findings: Findings): string[][] {
  const rows: string[][] = [];
  sheet['!data']?.forEach((cells, r) => {
    const width = cells.findLastIndex((cell) => cellText(cell) !== '') + 1;
    if (width > MAX_COLUMNS) {
      findings.stop({ sheet: name, row: r + 1, cause: `there are more than ${counted(MAX_COLUMNS, 'column')}` });
    }
    rows[r] = Array.from(cells.slice(0, width), cellText);
  });
  // A cell merged down several rows belongs to each of them.
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows[start.r]?.[start.c];
    for (let r = start.r + 1; text && r <= Math.min(end.r, rows.length - 1); r++) {
      if (!rows[r]?.length) continue;
      while (rows[r].length < start.c) rows[r].push('');
      rows[r][start.c] = text;
    }
  }
  return rows;
}

function sheetsOf(book: WorkBook, findings: Findings): Sheet[] {
  return book.SheetNames.map((name, i) => {
    const rows = rowsOf(book.Sheets[name], name, findings);
    return {
      name,
      hidden: Boolean(book.Workbook?.Sheets?.[i]?.Hidden),
      opening: Array.from(rows.slice(0, OPENING_ROWS), (cells) => cells ?? []),
      eachRow: (visit) =>
        rows.forEach((cells, r) => {
          visit(cells, r + 1);
        }),
    };
  });
}

function typed(cell: string): string | number | null {
  const text = cell.replace(REAL_NUMBER, '');
  return /\d/.test(text) && String(Number(text)) === text && !AMBIGUOUS.test(cell) ? Number(text) : cell || null;
}

/** Other programs allow sheet names that Excel does not, "History" among them. */
function allowedName(name: string): string {
  return name
    .replace(/[\\/?*[\]:]|^'|'$/g, '-')
    .replace(/^history$/i, '$& 1')
    .slice(0, 31);
}

const writeWorkbook: Source['write'] = (sheets) => {
  const book = utils.book_new();
  sheets.forEach(({ name, hidden, rows }, i) => {
    const cells = rows.map((row) => row.map(typed));
    utils.book_append_sheet(book, utils.aoa_to_sheet(cells, { dense: true }), name && allowedName(name), true);
    if (hidden) utils.book_set_sheet_visibility(book, i, 1);
  });
  return new Uint8Array(write(book, { type: 'array', compression: true }));
};

export function openXlsx(bytes: Uint8Array, findings: Findings): Source {
  try {
    const parts = unpack(bytes, findings);
    const options = { dense: true, cellNF: true, cellDates: true, cellText: false, cellHTML: false, sheetStubs: true };
    const sheets = sheetsOf(read(zipSync(parts, { level: 0 }), options), findings);
    const others = Object.entries(parts).filter(([name]) => !CELL_PARTS.test(name));
    return { sheets, otherText: () => others.map(([, part]) => strFromU8(part)).join('\n'), write: writeWorkbook };
  } catch (error) {
    if (error instanceof Rejection) throw error;
    return findings.stop({ cause: 'this is a damaged workbook, or a ZIP archive; send each table as CSV or XLSX' });
  }
}
