import Papa from 'papaparse';
import type { Cell } from './cell.ts';

/** The rows as delimited text, each ended by `newline`. Cells are quoted where needed and otherwise left as they are. */
export function writeCsv(rows: Cell[][], { delimiter = ',', newline = '\n' } = {}): string {
  return Papa.unparse(rows, { delimiter, newline }) + newline;
}
