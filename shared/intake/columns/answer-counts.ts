/** Turns counts of answers into columns of means, which keep the counts behind them. */

import { meanOfCounts, studentsInPacked } from '../../domain/answer-counts.ts';
import { unique } from '../../domain/common/collections.ts';
import { Dictionary } from '../../domain/common/dictionary.ts';
import { nameKey, quoted } from '../../domain/common/names.ts';
import type { PackedCounts } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/scale.ts';
import { quoteCell } from '../files/findings.ts';
import { declaredScale, namedKeys } from '../programme/settings.ts';
import type { Cells } from '../tables/cells.ts';
import { Column, countCells, type Distributions, isBlank } from '../tables/column.ts';
import { reportCells, type Table } from '../tables/table.ts';
import { scaleOfWords, stepOf } from '../vocabulary/answer-words.ts';
import { numberWithMark, wholeReading } from '../vocabulary/numbers.ts';
import { FREQUENCY_HEADERS } from '../vocabulary/usual-headers.ts';
import { type CountColumns, findAgreementInitials, findCountColumns } from './count-headers.ts';
import { type Keys, keyColumns, namedColumns, usualColumn } from './keys.ts';

/** A mean that is rounded to one decimal is this close to the mean of its counts. */
const ROUNDING = 0.051;
/** Rounded percentages add up to this close to 100. */
const PERCENT_SLACK = 2;

export function columnOfMeans(name: string, distributions: Distributions): Column {
  const column = Object.assign(new Column(name), { distributions });
  distributions.counts.forEach((counts, row) => {
    if (counts) column.set(row, String(meanOfCounts(counts)), 'number');
  });
  return column;
}

/** One number per text of a column of counts. A blank is nobody. */
function readCounts(table: Table, cells: Cells, column: Column): number[] {
  const numbers = cells.of(column).map((cell) => {
    if (!cell?.number) return cell ? Number.NaN : 0;
    const plain = numberWithMark(cell.number, undefined);
    return Number.isNaN(plain) ? wholeReading(cell.number) : plain;
  });
  const faulty = [...numbers.keys()].filter((code) => !(numbers[code] >= 0));
  reportCells(table, column, faulty, (text) => `${quoteCell(text)} is not a count of answers`);
  return numbers;
}

/** Steps count from 1, or are spread evenly over the declared scale. */
function onScale(step: number, steps: Scale, { min, max } = steps): number {
  return min + ((step - steps.min) * (max - min)) / (steps.max - steps.min);
}

/** Rounded percentages nearly do, but for the rows in which some students gave no answer. */
function addUpToHundred(totals: number[]): boolean {
  const near = totals.filter((total) => Math.abs(total - 100) <= PERCENT_SLACK);
  return (
    near.length > 1 && 2 * near.length > totals.length && totals.every((total) => total <= 100 + 2 * PERCENT_SLACK)
  );
}

function distributionsOf(
  table: Table,
  cells: Cells,
  { question, answers, scale, areSteps }: CountColumns,
): Distributions {
  const declared = areSteps ? declaredScale(table.settings, question) : undefined;
  const read = answers.map(({ column, answer }) => ({
    column,
    answer: onScale(answer, scale, declared),
    numbers: readCounts(table, cells, column),
  }));
  const dictionary = new Dictionary();
  const counts = Array.from({ length: table.rows }, (_, row) => {
    const given: PackedCounts = [];
    for (const { column, answer, numbers } of read) {
      const students = numbers[column.code(row)];
      if (students > 0) given.push(answer, students);
    }
    return given.length > 0 ? dictionary.intern(given) : undefined;
  });
  const totals = counts.filter((given) => given !== undefined).map(studentsInPacked);
  const areShares =
    read.some(
      ({ column, numbers }) =>
        /%|pct|percent/i.test(column.name) ||
        numbers.some((number) => number % 1 > 0) ||
        cells.of(column).some((cell) => cell?.number?.percent),
    ) || addUpToHundred(totals);
  return { counts, scale: declared ?? scale, areShares };
}

function seriesIn(table: Table, keys: Keys, cells: Cells): CountColumns[] {
  const { counts: names = [], ignore = [] } = table.settings.columns;
  const named = namedColumns(table, 'counts');
  if (named.length > 0) {
    const missing = names.filter((name) => !named.some(({ key }) => key === nameKey(name)));
    if (missing.length > 0)
      table.findings.stop({
        cause: `the programme names ${quoted(missing)} for counts, but the file has no such column`,
      });
    const answers = named.map((column, i) => ({ column, answer: i + 1 }));
    return [{ question: '', answers, scale: { min: 1, max: named.length }, areSteps: true, unanswered: [] }];
  }
  const initials = keys.question && findAgreementInitials(table.columns);
  if (initials) return [initials];
  const taken = new Set([
    ...namedKeys(table.settings),
    ...ignore.map(nameKey),
    ...keyColumns(keys).map(([, { key }]) => key),
  ]);
  const holdsNumbers = (column: Column) =>
    2 * countCells(column, (_, code) => Boolean(cells.of(column)[code]?.number)) >=
    countCells(column, (_, code) => cells.of(column)[code] !== null);
  // The answer "Average" is also a usual header for a question's value.
  const free = table.columns.filter((column) => !taken.has(column.key) || column === keys.value);
  return findCountColumns(free, cells.own, keys.question !== undefined).filter(({ answers }) =>
    answers.every(({ column }) => holdsNumbers(column)),
  );
}

/** The file's own means stand. They keep the counts only if those bear them out, as counts numbered best first do not. */
function attachCounts(table: Table, cells: Cells, value: Column, distributions: Distributions): void {
  const agree = distributions.counts.every((counts, row) => {
    const stated = cells.of(value)[value.code(row)]?.number;
    return !counts || !stated || Math.abs(numberWithMark(stated, 'point') - meanOfCounts(counts)) <= ROUNDING;
  });
  if (agree) value.distributions = distributions;
  else table.findings.notes.push(`The counts of answers do not give the values of "${value.name}", and were not kept.`);
}

/** Each row of a table with a row per answer stands for as many students as `frequency` says. */
function weighAnswers(table: Table, cells: Cells, value: Column, frequency: Column): void {
  const steps = scaleOfWords(cells.words([value]), cells.own);
  const isWorded = cells.words([value]).length > 0;
  const scale = isWorded ? (table.settings.scale ?? { min: 1, max: steps.length }) : undefined;
  const answers = cells.of(value).map((cell) => {
    if (cell === null || cells.isCode(cell)) return undefined;
    if (cell.number && !isWorded) return numberWithMark(cell.number, 'point');
    const step = stepOf(steps, cell.word ?? '');
    return step < 0 ? Number.NaN : onScale(step + 1, { min: 1, max: steps.length }, scale);
  });
  const unknown = [...answers.keys()].filter((code) => Number.isNaN(answers[code]));
  reportCells(
    table,
    value,
    unknown,
    (text) => `${quoteCell(text)} is not on one scale with the other answers; list them in order under likert`,
  );
  const students = readCounts(table, cells, frequency);
  const counts = Array.from({ length: table.rows }, (_, row): PackedCounts | undefined => {
    const [answer = Number.NaN, count] = [answers[value.code(row)], students[frequency.code(row)]];
    return count > 0 && !Number.isNaN(answer) ? [answer, count] : undefined;
  });
  const areShares =
    students.some((count) => count % 1 > 0) || cells.of(frequency).some((cell) => cell?.number?.percent);
  value.distributions = { counts, scale, areShares };
}

function frequencyColumn(table: Table, cells: Cells, value: Column): Column | undefined {
  const holdsMeans =
    /mean|average/.test(value.key) ||
    cells.of(value).some((cell) => cell?.number && numberWithMark(cell.number, 'point') % 1 > 0);
  return namedColumns(table, 'frequency')[0] ?? (holdsMeans ? undefined : usualColumn(table, FREQUENCY_HEADERS));
}

/**
 * Reads any counts of answers in the table. Where each question has a row, `value` is the column that then carries
 * them, and `frequency` is set if each of its answers has a row. Otherwise a column of means replaces each series.
 */
export function foldAnswerCounts(
  table: Table,
  keys: Keys,
  cells: Cells,
): { table: Table; value?: Column; frequency?: Column } {
  const series = seriesIn(table, keys, cells);
  const isCounted = (column: Column) =>
    series.some(
      ({ answers, unanswered }) => unanswered.includes(column) || answers.some((one) => one.column === column),
    );
  const stated = keys.question && keys.value && !isBlank(keys.value) && !isCounted(keys.value) ? keys.value : undefined;
  if (series.length === 0) {
    const frequency = stated && frequencyColumn(table, cells, stated);
    if (stated && frequency) weighAnswers(table, cells, stated, frequency);
    return { table, value: stated, frequency };
  }
  const means = [...Map.groupBy(series, ({ question }) => nameKey(question)).values()].map(([first]) =>
    columnOfMeans(first.question || 'answers', distributionsOf(table, cells, first)),
  );
  const ends = unique(
    series.map(
      ({ answers }) => `"${answers[0].column.name}" (worst) to "${answers[answers.length - 1].column.name}" (best)`,
    ),
  );
  table.findings.notes.push(`Columns such as ${ends[0]} were read as counts of answers.`);
  const rest = table.columns.filter((column) => !isCounted(column));
  if (!keys.question) {
    // A question's own column of means gives way to the counts.
    const restates = (column: Column) =>
      means.some(({ key }) => [key, `${key}mean`, `${key}average`, `${key}avg`].includes(column.key));
    return { table: { ...table, columns: [...rest.filter((column) => !restates(column)), ...means] } };
  }
  if (stated && means[0].distributions) attachCounts(table, cells, stated, means[0].distributions);
  return { table: { ...table, columns: rest }, value: stated ?? means[0] };
}
