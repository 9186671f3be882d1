import { columnOf, type Matrix } from '../../numerics/matrix.ts';
import { quantile } from '../../numerics/stats.ts';

export interface ColumnSummary {
  min: number;
  median: number;
  max: number;
}

/** Of the values that are present; all 0 for a blank column. */
export function summarizeColumns(x: Matrix): ColumnSummary[] {
  return Array.from({ length: x.cols }, (_, j) => {
    // Typed arrays sort NaN last.
    const ascending = columnOf(x, j).sort();
    let count = x.rows;
    while (count > 0 && Number.isNaN(ascending[count - 1])) count--;
    if (count === 0) return { min: 0, median: 0, max: 0 };
    return { min: ascending[0], median: quantile(ascending.subarray(0, count), 0.5), max: ascending[count - 1] };
  });
}

export function fillMissing({ rows, cols, data }: Matrix, columns: readonly ColumnSummary[]): Matrix {
  const filled = data.slice();
  for (let at = 0; at < filled.length; at++) if (Number.isNaN(filled[at])) filled[at] = columns[at % cols].median;
  return { rows, cols, data: filled };
}

export function varyingColumns(columns: readonly ColumnSummary[]): number[] {
  return columns.flatMap(({ min, max }, j) => (max > min ? [j] : []));
}
