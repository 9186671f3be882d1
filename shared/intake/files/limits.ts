const MIB = 2 ** 20;

/** Applies both to a file as sent and to what gzip unpacks it to. */
export const MAX_BYTES = 256 * MIB;
/** A workbook is held in memory whole, at several times its unpacked size. */
export const MAX_WORKBOOK_BYTES = 128 * MIB;
export const MAX_ROWS = 5_000_000;
export const MAX_COLUMNS = 1_000;
export const MAX_CELLS = 150_000_000;
/** Summed over the columns. Memory grows with these, far more than with cells. */
export const MAX_DISTINCT_CELLS = 8_000_000;
/** The most that Excel holds in a cell. */
export const MAX_CELL_LENGTH = 32_767;
/** In UTF-8. A teacher, a section and a term together must fit in a key of the table. */
export const MAX_KEY_BYTES = 250;
export const MAX_EVALUATIONS = 250_000;

/** Rows of a roster. */
export const MAX_PEOPLE = 100_000;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
