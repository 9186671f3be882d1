import { tidy } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import type { Findings } from '../files/findings.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import type { Column } from './column.ts';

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
  for (const code of codes) column.faulty.add(code);
}
