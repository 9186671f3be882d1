import { hasCountHeader, isRank } from '../../domain/measurement.ts';
import { fixedScale, type Scale, scaleText } from '../../domain/scale.ts';
import { sum } from '../../numerics/stats.ts';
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

/**
 * The scales that a few mistyped values may not stretch. A scale is sure if its top sixteenth holds `pileUp` values for
 * each one outside. From `farFrom` up, a value is no mere tail of the others, nor the top of the next scale.
 */
const CUSTOMARY = [
  { scale: { min: 0, max: 4 }, pileUp: 60, farFrom: 7.5 },
  { scale: { min: 1, max: 5 }, pileUp: 20, farFrom: 7.5 },
  { scale: { min: 0, max: 5 }, pileUp: 20, farFrom: 7.5 },
  { scale: { min: 1, max: 7 }, pileUp: 20, farFrom: 10.5 },
  { scale: { min: 0, max: 100 }, pileUp: 5, farFrom: 125 },
];
/** Values outside a scale are few if they are at most this share of all, or just one. */
const FEW = 0.01;
/** With fewer values, a 0 or a 6 beside values from 1 to 5 may be the rare end of a longer scale. */
const MANY_VALUES = 100;
/** The part of a file's columns that must keep to a scale for it to be the survey's. */
const MOST_COLUMNS = 0.75;
const ADVICE = 'correct it, list it under notApplicable, or declare the scale in the programme file';

const countValues = ({ column, values }: NumericColumn, test: (value: number) => boolean) =>
  countCells(column, (_, code) => !Number.isNaN(values[code]) && test(values[code]));

/** Such as a 99 or a 45 among answers from 1 to 5, going by the column alone. */
function farValues(numbers: NumericColumn, amongItems: boolean): number[] {
  const { column, values } = numbers;
  const count = (test: (value: number) => boolean) => countValues(numbers, test);
  const outside = codesWhere(column, (code) => values[code] < 0 || values[code] > SURVEY_TOP);
  const inside = count((value) => value >= 0 && value <= SURVEY_TOP);
  const zeros = count((value) => value === 0);
  // Counts are often zero and have long tails.
  if (outside.length === 0 || 2 * zeros >= inside) return [];
  if (outside.every((code) => USUAL_CODES.includes(values[code]) || (values[code] === -1 && zeros === 0))) {
    return inside >= 2 ? outside : [];
  }
  const isRare = count(() => true) - inside <= MOST_SLIPS * inside && inside >= FEWEST_VALUES;
  const top = values.reduce((most, value) => (value <= SURVEY_TOP ? Math.max(most, value) : most), 0);
  const isFar = outside.every((code) => values[code] > 2 * top || values[code] < -top / 5);
  return amongItems && isRare && isFar && top > 1 ? outside : [];
}

/** The rows whose value lies outside the scale. A row of nothing but zeros is a class that nobody answered for. */
function rowsOutside(
  table: Table,
  { column, values }: NumericColumn,
  { min, max }: Scale,
  all: readonly NumericColumn[],
) {
  const isOutside = (code: number) => values[code] < min || values[code] > max;
  const isFilledWithZeros = (row: number) => all.every((other) => !other.values[other.column.code(row)]);
  const rows: number[] = [];
  if (codesWhere(column, isOutside).length === 0) return rows;
  for (let row = 0; row < table.rows; row++) if (isOutside(column.code(row)) && !isFilledWithZeros(row)) rows.push(row);
  return rows;
}

function reportRows(table: Table, { column }: NumericColumn, rows: number[], cause: string): void {
  if (rows.length === 0) return;
  const repeats = rows.length > 1 && { repeats: rows.length - 1 };
  table.findings.add({
    ...table.place(rows[0], column),
    cause: `${quoteCell(column.text(rows[0]))} ${cause}`,
    ...repeats,
  });
}

/** The first customary scale that holds all but a few of the survey's values, with the columns that are on it. */
function surveyScale(table: Table, columns: readonly NumericColumn[], all: readonly NumericColumn[]) {
  for (const { scale, pileUp, farFrom } of CUSTOMARY) {
    const items = columns.filter((numbers) => {
      const above = countValues(numbers, (value) => value > scale.max);
      const reachesUp = countValues(numbers, (value) => value > scale.max / 2) > above;
      return reachesUp && above <= Math.max(1, MOST_SLIPS * countValues(numbers, () => true));
    });
    if (items.length < MOST_COLUMNS * columns.length) continue;
    const count = (test: (value: number) => boolean) => sum(items.map((numbers) => countValues(numbers, test)));
    const [total, above] = [count(() => true), count((value) => value > scale.max)];
    if (total < FEWEST_VALUES || above > Math.max(1, FEW * total)) continue;
    const outside = items.map((numbers) => rowsOutside(table, numbers, scale, all));
    const strays = items.flatMap(({ column, values }, k) => outside[k].map((row) => values[column.code(row)]));
    if (strays.length > Math.max(1, FEW * total)) continue;
    const holdsAll = columns.every((numbers) => countValues(numbers, (value) => value > scale.max) === 0);
    if (strays.length === 0 && holdsAll) return undefined;
    const atTop = count((value) => value > scale.max - (scale.max - scale.min) / 16 && value <= scale.max);
    const isWholeStepOut = (value: number) => scale.min === 1 && (value <= 0 || (value >= scale.max + 1 && atTop > 0));
    const isSure = (value: number) =>
      value >= farFrom ||
      (total >= MANY_VALUES && isWholeStepOut(value)) ||
      (value > scale.max && atTop >= pileUp * strays.length);
    if (strays.length > 0 && strays.every(isSure)) return { scale, items, outside };
  }
  return undefined;
}

/** Where no scale is declared, a mistyped value would pass for a real one, and stretch the scale for everyone. */
export function checkOutliers(
  table: Table,
  indicators: readonly NumericColumn[],
  ratings: readonly NumericColumn[] = [],
): void {
  const all = [...indicators, ...ratings];
  const open = all.filter((numbers) => {
    const scale = fixedScale(table.settings.fixedScales, ratings.includes(numbers) ? null : numbers.column.name);
    const cause = scale && `is outside the scale ${scaleText(scale)}, on which the programme has published; ${ADVICE}`;
    if (scale && cause) reportRows(table, numbers, rowsOutside(table, numbers, scale, all), cause);
    return !scale;
  });
  const isItem = ({ values }: NumericColumn) => values.every((value) => !(value < 0 || value > SURVEY_TOP));
  const amongItems = 2 * all.filter(isItem).length >= all.length - 1;
  const sound = open.filter((numbers) => {
    const far = farValues(numbers, amongItems);
    reportCells(
      table,
      numbers.column,
      far,
      (text) => `${quoteCell(text)} is far from the column's other values; ${ADVICE}`,
    );
    return far.length === 0;
  });
  const answers = sound.filter(
    ({ column, evidence }) => !evidence.scale && !hasCountHeader(column.name) && !isRank(column.name, []),
  );
  const survey = surveyScale(table, answers, all);
  survey?.items.forEach((numbers, k) => {
    const cause = `is outside the scale ${scaleText(survey.scale)} of the other values; ${ADVICE}`;
    reportRows(table, numbers, survey.outside[k], cause);
  });
}
