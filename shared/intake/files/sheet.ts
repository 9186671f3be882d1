/** `row` counts from 1, as a spreadsheet shows it. */
export type RowVisitor = (cells: string[], row: number) => void;

/** A CSV file, or one sheet of a workbook. */
export interface Sheet {
  name?: string;
  hidden?: boolean;
  /** The first rows, where the header is looked for. */
  opening: string[][];
  eachRow(visit: RowVisitor): void;
}

export interface Source {
  /** The character between the cells; a workbook has none. */
  delimiter?: string;
  sheets: Sheet[];
  /** Text outside the cells, such as a workbook's comments and properties. */
  otherText(): string;
  /** A file of the same kind that holds only these rows. */
  write(sheets: { name?: string; hidden?: boolean; rows: string[][] }[]): Uint8Array;
}

export const OPENING_ROWS = 60;

/** Follows a workbook's real number where the same text could mean thousands, as 1.234 can. `tidy` removes it. */
export const REAL_NUMBER = '\u2060';
