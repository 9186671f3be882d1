import { nameKey } from '../../domain/common/names.ts';
import { questionStem } from '../../domain/programme/question.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';

function shareNoRow(columns: Column[], rows: number): boolean {
  for (let row = 0; row < rows; row++) if (columns.filter((column) => column.code(row) > 0).length > 1) return false;
  return true;
}

function moveCells(from: Column, to: Column, rows: number): void {
  for (let row = 0; row < rows; row++) {
    if (from.code(row) === 0) continue;
    to.copy(row, from, row);
    if (to.origins && from.origins) to.origins[row] = from.origins[row];
    if (to.distributions) to.distributions.counts[row] = from.distributions?.counts[row];
  }
}

/** Makes one column of those whose headers differ only in their numbers, if no row answers two of them. */
export function mergeRenumbered(table: Table): Table {
  const named = table.columns.filter(({ name }) => name);
  const merged = new Set<Column>();
  for (const same of Map.groupBy(named, ({ name }) => nameKey(questionStem(name))).values()) {
    if (same.every(({ key }) => key === same[0].key) || !shareNoRow(same, table.rows)) continue;
    for (const column of same.slice(1)) {
      moveCells(column, same[0], table.rows);
      merged.add(column);
    }
    table.findings.notes.push('Questions whose headers differ only in their numbers were read as one.');
  }
  return { ...table, columns: table.columns.filter((column) => !merged.has(column)) };
}
