import { utils, write } from '@e965/xlsx';
import type { Cell } from './cell.ts';

const MAX_NAME_LENGTH = 31;
const COLUMN_WIDTH = 14;

export interface Worksheet {
  name?: string;
  hidden?: boolean;
  /** Whether the first row is a header, whose cells then sort and filter the rows. */
  hasHeader?: boolean;
  rows: Cell[][];
}

/** Distinct names that Excel accepts. Other programs allow names that it does not, "History" among them. */
function sheetNames(sheets: readonly Worksheet[]): string[] {
  const taken = new Set(['history', '__proto__']);
  return sheets.map(({ name }) => {
    const wanted = (name || 'Sheet').replace(/[\\/?*[\]:]|^'|'$/g, '-');
    for (let copy = 0; ; copy++) {
      const suffix = copy === 0 ? '' : ` ${copy}`;
      const candidate = wanted.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
      if (taken.has(candidate.toLowerCase())) continue;
      taken.add(candidate.toLowerCase());
      return candidate;
    }
  });
}

/** Text goes into cells typed as text, so ids keep their leading zeros and nothing becomes a formula. */
export function writeWorkbook(sheets: readonly Worksheet[]): Uint8Array {
  const book = utils.book_new();
  const names = sheetNames(sheets);
  sheets.forEach(({ hidden, hasHeader, rows }, i) => {
    const sheet = utils.aoa_to_sheet(rows, { dense: true });
    if (hasHeader) {
      sheet['!cols'] = rows[0].map(() => ({ wch: COLUMN_WIDTH }));
      sheet['!autofilter'] = { ref: sheet['!ref'] ?? 'A1' };
    }
    utils.book_append_sheet(book, sheet, names[i]);
    if (hidden) utils.book_set_sheet_visibility(book, i, 1);
  });
  return new Uint8Array(write(book, { type: 'array', bookSST: true, compression: true }));
}
