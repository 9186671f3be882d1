import { stringify } from 'csv-stringify/sync';
import type { Score } from '../../domain/score.ts';
import { scoreTable } from './score-table.ts';

const BYTE_ORDER_MARK = '\uFEFF';
/** Excel in much of Europe splits a line at semicolons, whatever the quotes further along it. */
const FORMULA_AFTER_SEMICOLON = /;(?="*[=+\-@])/g;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function scoresCsv(scores: readonly Score[]): string {
  const csv = stringify(scoreTable(scores), {
    escape_formulas: true,
    cast: { string: (text) => text.replace(FORMULA_AFTER_SEMICOLON, ";'") },
  });
  // Excel needs the mark to read UTF-8. Plain ASCII goes without, since simpler readers trip over it.
  return /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
}
