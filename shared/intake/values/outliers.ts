import { quoteCell } from '../files/findings.ts';
import { countCells } from '../tables/column.ts';
import { reportCells, type Table } from '../tables/table.ts';
import { codesWhere, type NumericColumn } from './numeric-column.ts';

/** What survey systems write for "no answer". */
const USUAL_CODES = [98, 99, 999, 9999, -9, -99, -999];
const SURVEY_TOP = 10;
/** With fewer values, nothing can be called typical of a column. */
const FEWEST_VALUES = 10;
const MOST_SLIPS = 0.1;

function outliersOf({ column, values }: NumericColumn, amongItems: boolean): number[] {
  const count = (test: (value: number) => boolean) => countCells(column, (_, code) => test(values[code]));
  const outside = codesWhere(column, (code) => values[code] < 0 || values[code] > SURVEY_TOP);
  const inside = count((value) => value >= 0 && value <= SURVEY_TOP);
  const zeros = count((value) => value === 0);
  // Counts are often zero and have long tails.
  if (outside.length === 0 || 2 * zeros >= inside) return [];
  if (outside.every((code) => USUAL_CODES.includes(values[code]) || (values[code] === -1 && zeros === 0))) {
    return inside >= 2 ? outside : [];
  }
  const isRare = count((value) => !Number.isNaN(value)) - inside <= MOST_SLIPS * inside && inside >= FEWEST_VALUES;
  const top = values.reduce((most, value) => (value <= SURVEY_TOP ? Math.max(most, value) : most), 0);
  const isFar = outside.every((code) => values[code] > 2 * top || values[code] < -top / 5);
  return amongItems && isRare && isFar && top > 1 ? outside : [];
}

/** Where no scale is declared, a 99 or a 45 among answers from 1 to 5 would pass for a value. */
export function checkOutliers(table: Table, undeclared: readonly NumericColumn[]): void {
  const isItem = ({ values }: NumericColumn) => values.every((value) => !(value < 0 || value > SURVEY_TOP));
  const amongItems = 2 * undeclared.filter(isItem).length >= undeclared.length - 1;
  const advice = 'correct it, list it under notApplicable, or declare the scale in the programme file';
  for (const measure of undeclared) {
    const outliers = outliersOf(measure, amongItems);
    reportCells(
      table,
      measure.column,
      outliers,
      (text) => `${quoteCell(text)} is far from the column's other values; ${advice}`,
    );
  }
}
