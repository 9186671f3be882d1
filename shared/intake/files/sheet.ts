import type { Findings } from './findings.ts';

/** How a workbook stores a cell. As text, 1.234 may mean 1234; as a number it cannot. */
export type CellType = 'text' | 'number';

export interface Row {
  cells: string[];
  /** One per cell of a workbook's row. A CSV file has only text. */
  types?: CellType[];
}

/** `row` counts from 1, as a spreadsheet shows it. */
export type RowVisitor = (cells: string[], row: number, types?: CellType[]) => void;

/** A CSV file, or one sheet of a workbook. */
export interface Sheet {
  name?: string;
  hidden?: boolean;
  /** The first rows, where the header is looked for. */
  preview: string[][];
  /** Rows that cannot be split into cells are reported to `findings`: by default, those of the file's opening. */
  eachRow(visit: RowVisitor, findings?: Findings): void;
}

/** An opened CSV file or workbook. */
export interface TableFile {
  /** The character between the cells; a workbook has none. */
  delimiter?: string;
  sheets: Sheet[];
  /** Text outside the cells, such as a workbook's comments and properties. */
  otherText(): string;
  /** A file of the same kind that holds only these rows. */
  write(sheets: { name?: string; hidden?: boolean; rows: Row[] }[]): Promise<Uint8Array>;
}

export const PREVIEW_ROWS = 60;
