import type { Cell } from '../../intake/write/cell.ts';

/** A header row, and then the rows of data. */
export type ExportTable = Cell[][];

/** A table with a row per item, whose columns are the named fields. */
export function tabulate<Column extends string>(
  columns: readonly Column[],
  items: readonly { [Name in Column]?: Cell }[],
): ExportTable {
  return [[...columns], ...items.map((item) => columns.map((column) => item[column] ?? null))];
}
