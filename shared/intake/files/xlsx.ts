import { type CellObject, CFB, parse_zip, SSF, utils, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { strFromU8, type Unzipped, unzipSync } from 'fflate';
import { counted } from '../../domain/common/counts.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Findings } from './findings.ts';
import { inMebibytes, MAX_COLUMNS, MAX_WORKBOOK_BYTES } from './limits.ts';
import { PREVIEW_ROWS, type Row, type Sheet, type TableFile } from './sheet.ts';

declare module '@e965/xlsx' {
  /** Reads a workbook whose parts are already unpacked. SheetJS exports it without a type. */
  export function parse_zip(parts: unknown, options: ParsingOptions): WorkBook;
}

const CELL_PARTS = /worksheets\/[^/]+\.xml$|sharedStrings\.xml$/;

/** SheetJS sets no limit on what it unpacks. fflate stops at each part's declared size, so a ZIP bomb cannot lie. */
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
  return format === 'General' ? String(value) : numberText(value, String(format));
}

function rowsOf(sheet: WorkSheet, name: string, findings: Findings): Required<Row>[] {
  const rows: Required<Row>[] = [];
  sheet['!data']?.forEach((cells, r) => {
    const width = cells.findLastIndex((cell) => cellText(cell) !== '') + 1;
    if (width > MAX_COLUMNS) {
      findings.stop({ sheet: name, row: r + 1, cause: `there are more than ${counted(MAX_COLUMNS, 'column')}` });
    }
    const used = Array.from(cells.slice(0, width));
    rows[r] = { cells: used.map(cellText), types: used.map((cell) => (cell?.t === 'n' ? 'number' : 'text')) };
  });
  // A cell merged down several rows belongs to each of them.
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows[start.r]?.cells[start.c];
    for (let r = start.r + 1; text && r <= Math.min(end.r, rows.length - 1); r++) {
      if (!rows[r]?.cells.length) continue;
      const { cells, types } = rows[r];
      while (cells.length < start.c) cells.push('');
      [cells[start.c], types[start.c]] = [text, rows[start.r].types[start.c]];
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
      preview: Array.from(rows.slice(0, PREVIEW_ROWS), (row) => row?.cells ?? []),
      eachRow: (visit) =>
        rows.forEach(({ cells, types }, r) => {
          visit(cells, r + 1, types);
        }),
    };
  });
}

/** Padded ids, percentages and dates go back as the text that they were shown as. */
function storedCells({ cells, types }: Row) {
  return cells.map((text, j) =>
    types?.[j] === 'number' && String(Number(text)) === text ? Number(text) : text || null,
  );
}

const write: TableFile['write'] = async (sheets) => {
  const { writeWorkbook } = await import('../write/xlsx.ts');
  return writeWorkbook(sheets.map((sheet) => ({ ...sheet, rows: sheet.rows.map(storedCells) })));
};

export function openXlsx(bytes: Uint8Array, findings: Findings): TableFile {
  try {
    const parts = unpack(bytes, findings);
    const options = { dense: true, cellNF: true, cellDates: true, cellText: false, cellHTML: false, sheetStubs: true };
    const archive = CFB.utils.cfb_new();
    for (const [name, part] of Object.entries(parts)) {
      CFB.utils.cfb_add(archive, name, Buffer.from(part.buffer, part.byteOffset, part.length), { unsafe: true });
    }
    const sheets = sheetsOf(parse_zip(archive, options), findings);
    const others = Object.entries(parts).filter(([name]) => !CELL_PARTS.test(name));
    return { sheets, otherText: () => others.map(([, part]) => strFromU8(part)).join('\n'), write };
  } catch (error) {
    if (error instanceof Rejection) throw error;
    return findings.stop({ cause: 'this is a damaged workbook, or a ZIP archive; send each table as CSV or XLSX' });
  }
}
