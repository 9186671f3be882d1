import type { Evidence } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/scale.ts';
import { scaleText } from '../../domain/scale.ts';
import { quoteCell } from '../files/findings.ts';
import type { Cells } from '../tables/cells.ts';
import { type Column, countCells } from '../tables/column.ts';
import { reportCells, type Table } from '../tables/table.ts';
import { scaleOfWords, stepOf } from '../vocabulary/answer-words.ts';
import { type DecimalMark, decimalMarkOf, numberWithMark, wholeReading } from '../vocabulary/numbers.ts';

/** A column as numbers. */
export interface NumericColumn {
  column: Column;
  /** One per text of the column; NaN for no answer. */
  values: Float64Array;
  evidence: Evidence;
}

export function codesWhere(column: Column, test: (code: number) => boolean): number[] {
  return [...column.texts.keys()].filter((code) => code > 0 && test(code));
}

/** Turns columns into numbers, and reports the cells that are none. */
export class NumberReader {
  private readonly table: Table;
  private readonly cells: Cells;
  private readonly fileMark: DecimalMark | undefined;
  private readonly fileWords: string[];

  /** `columns` are all that hold numbers or answers: each helps to read the others. */
  constructor(table: Table, cells: Cells, columns: readonly Column[]) {
    this.table = table;
    this.cells = cells;
    this.fileMark = cells.mark(columns);
    this.fileWords = cells.words(columns);
  }

  answers(column: Column, declared: Scale | undefined): NumericColumn {
    const cells = this.cells.of(column);
    const scale = column.distributions?.scale;
    const measure = { column, values: this.figures(column), evidence: scale ? { scale } : {} };
    for (const code of codesWhere(column, (at) => this.cells.isCode(cells[at]))) measure.values[code] = Number.NaN;
    this.readPercentages(measure, declared);
    const hasWords = this.readWords(measure, declared);
    const isText = (code: number) => cells[code] !== null && !cells[code].number && !(hasWords && cells[code].word);
    const expected = hasWords ? 'a known answer; list the answers under likert' : 'a number';
    this.report(column, isText, (text) => `${quoteCell(text)} is not ${expected}`);
    if (declared) this.checkScale(measure, declared);
    return measure;
  }

  /** A number of students. */
  count(column: Column): NumericColumn {
    const cells = this.cells.of(column);
    const values = this.figures(column, true);
    const isCount = (code: number) =>
      Number.isInteger(values[code]) && values[code] >= 0 && !cells[code]?.number?.percent;
    this.report(
      column,
      (code) => cells[code] !== null && !isCount(code),
      (text) => `${quoteCell(text)} is not a count`,
    );
    return { column, values, evidence: {} };
  }

  private report(column: Column, test: (code: number) => boolean, cause: (text: string) => string): void {
    reportCells(this.table, column, codesWhere(column, test), cause);
  }

  private markFor(column: Column): DecimalMark | undefined {
    const own = decimalMarkOf(this.cells.of(column).map((cell) => cell?.number));
    return this.table.settings.decimal ?? (own === 'both' ? undefined : (own ?? this.fileMark));
  }

  private figures(column: Column, isCount = false): Float64Array {
    const figures = this.cells.of(column).map((cell) => cell?.number);
    const mark = this.markFor(column);
    const values = Float64Array.from(figures, (figure) => (figure ? numberWithMark(figure, mark) : Number.NaN));
    const isOpen = (code: number) => figures[code] !== undefined && Number.isNaN(values[code]);
    if (isCount)
      return values.map((value, code) => (value % 1 !== 0 && figures[code] ? wholeReading(figures[code]) : value));
    const advice = 'set decimal to point or comma in the programme file';
    this.report(column, isOpen, (text) => `${quoteCell(text)} could have decimals or thousands; ${advice}`);
    return values;
  }

  private readPercentages({ column, values, evidence }: NumericColumn, declared: Scale | undefined): void {
    const cells = this.cells.of(column);
    const isPercent = (code: number) => cells[code]?.number?.percent === true;
    const percents = codesWhere(column, isPercent);
    if (percents.length === 0) return;
    if (declared?.max === 1) {
      for (const code of percents) values[code] = Number((values[code] / 100).toPrecision(15));
      return;
    }
    if (percents.every((code) => values[code] >= 0 && values[code] <= 100)) evidence.scale = { min: 0, max: 100 };
    const isDoubtful = (code: number) => !isPercent(code) && values[code] > 0 && values[code] <= 10;
    this.report(column, isDoubtful, (text) => `${quoteCell(text)} stands among percentages, but has no % sign`);
  }

  /** Answer words count from 1, or spread evenly over the declared scale. False for a column of numbers. */
  private readWords({ column, values, evidence }: NumericColumn, declared: Scale | undefined): boolean {
    const cells = this.cells.of(column);
    const isNumber = (code: number) => !Number.isNaN(values[code]);
    const words = this.cells.words([column]);
    const [worded, numbered] = [(code: number) => Boolean(cells[code]?.word), isNumber].map((test) =>
      countCells(column, (_, code) => test(code)),
    );
    if (worded <= numbered) return false;
    this.report(column, isNumber, (text) => `${quoteCell(text)} is a number among answer words`);
    const steps = scaleOfWords(words, this.cells.own, this.fileWords);
    const { min, max } = declared ?? { min: 1, max: steps.length };

    const valueOfStep = (step: number) => min + (step * (max - min)) / (steps.length - 1);
    const stepAt = (code: number) => stepOf(steps, cells[code]?.word ?? '');
    for (const code of codesWhere(column, (at) => stepAt(at) >= 0)) values[code] = valueOfStep(stepAt(code));
    this.report(
      column,
      (code) => cells[code]?.word !== undefined && stepAt(code) < 0,
      (text) => `${quoteCell(text)} is not on one scale with the other answers; list them in order under likert`,
    );
    evidence.scale = { min, max };
    evidence.words = steps.flatMap((step, i) =>
      step.filter((word) => this.fileWords.includes(word)).map((word): [string, number] => [word, valueOfStep(i)]),
    );
    return true;
  }

  private checkScale({ column, values }: NumericColumn, scale: Scale): void {
    const isOutside = (code: number) => values[code] < scale.min || values[code] > scale.max;
    this.report(column, isOutside, (text) => `${quoteCell(text)} is outside the scale ${scaleText(scale)}`);
  }
}
