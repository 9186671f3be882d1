import { writeCsv } from '../../intake/write/csv.ts';
import type { ExportTable } from './table.ts';

const BYTE_ORDER_MARK = '\uFEFF';
/** The characters with which a spreadsheet starts a formula, their full-width forms included. */
const FORMULA = /^(?=[=+\-@\t\r＝＋－＠])/;
/** Excel in much of Europe splits a line at semicolons, whatever the quotes further along it. */
const FORMULA_AFTER_SEMICOLON = /;(?="*[=+\-@])/g;

const escapeFormulas = (text: string) => text.replace(FORMULA, "'").replace(FORMULA_AFTER_SEMICOLON, ";'");

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function exportCsv(table: ExportTable): string {
  const csv = writeCsv(table.map((row) => row.map((cell) => (typeof cell === 'string' ? escapeFormulas(cell) : cell))));
  // Excel needs the mark to read UTF-8. Plain ASCII goes without, since simpler readers trip over it.
  return /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
}
