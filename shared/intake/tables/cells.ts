import { unique } from '../../domain/common/collections.ts';
import { tidy } from '../../domain/common/names.ts';
import type { CellType } from '../files/sheet.ts';
import { isAnswerWord, ownScales, stepOf, type WordScale, wordKey } from '../vocabulary/answer-words.ts';
import {
  type DecimalMark,
  decimalMarkOf,
  meansNoAnswer,
  type ParsedNumber,
  parseNumber,
} from '../vocabulary/numbers.ts';
import { haveOneSuffix, leadingNumber } from '../vocabulary/suffixes.ts';
import type { Column } from './column.ts';
import type { Table } from './table.ts';

/** What a cell is: a number, a known answer word, other text, or null for no answer. */
export type Cell = { number?: ParsedNumber; word?: string } | null;

/** "4 - Agree", "(4) Agree", "4 (Agree)" and "Agree (4)". */
const NUMBERED = /^\(?(\d+) ?[-–=.:)]? ?(\D+)$|^(\D+?) ?\((\d+)\)$/;
/** Labels that have no fixed place on a scale, but show that the number beside them is an answer. */
const JUDGEMENT =
  /^((very|extremely|highly|quite|somewhat|moderately|slightly|fairly|less|least|most|not|not at all|not very) )?(un|in|ir)?(effective|clear|useful|helpful|relevant|likely|engaging|organi[sz]ed|prepared|competent|satisfied|well)$/;
const LONGEST_ANSWER = 200;
/** A cell takes about 100 bytes. A file with more distinct texts has its columns interpreted again when needed. */
const MOST_KNOWN = 500_000;

/** Interprets the distinct texts of a table's columns. */
export class Cells {
  readonly own: WordScale[];
  private readonly table: Table;
  private readonly codes: Set<string | number>;
  private readonly known = new Map<Column, Cell[]>();
  private knownTexts = 0;

  constructor(table: Table) {
    const { likert, notApplicable = [] } = table.settings;
    this.table = table;
    this.own = ownScales(likert);
    this.codes = new Set(notApplicable.map((code) => parseNumber(code)?.point ?? wordKey(code)));
  }

  /** One per text of the column. */
  of(column: Column): Cell[] {
    const known = this.known.get(column);
    if (known) return known;
    this.knownTexts += column.texts.length;
    if (this.knownTexts > MOST_KNOWN) {
      this.known.clear();
      this.knownTexts = column.texts.length;
    }
    const plain = column.texts.map((text, code) => this.interpret(text, column.type(code)));
    const given = column.texts.filter((_, code) => plain[code] !== null);
    const cells = haveOneSuffix(given)
      ? plain.map((cell, code) => cell && { number: leadingNumber(column.texts[code]) })
      : plain;
    this.known.set(column, cells);
    return cells;
  }

  words(columns: readonly Column[]): string[] {
    return unique(columns.flatMap((column) => this.of(column).flatMap((cell) => cell?.word ?? [])));
  }

  /** The decimal mark of the file as a whole, going by these columns. */
  mark(columns: readonly Column[]): DecimalMark | undefined {
    const marks = unique(
      columns.map((column) => decimalMarkOf(this.of(column).map((cell) => cell?.number))).filter(Boolean),
    );
    if (marks.length === 1 && marks[0] !== 'both') return marks[0];
    return marks.length === 0 && this.table.delimiter !== ';' ? this.markByDefault(columns) : undefined;
  }

  /** Without other evidence 1.234 is a fraction, but a file that has a number such as 1,234 remains ambiguous. */
  private markByDefault(columns: readonly Column[]): DecimalMark | undefined {
    return columns.some(({ texts }) => texts.some((text) => /\d,\d/.test(text))) ? undefined : 'point';
  }

  /** The programme's codes for "no answer" apply to answers, not to counts, so they are left to the caller. */
  isCode(cell: Cell): boolean {
    const { point = Number.NaN, comma = Number.NaN } = cell?.number ?? {};
    return this.codes.size > 0 && this.codes.has(Number.isNaN(point) ? comma : point);
  }

  private interpret(written: string, type: CellType): Cell {
    const text = tidy(written);
    const number = parseNumber(text);
    if (number) return { number: type === 'number' ? { ...number, comma: Number.NaN } : number };
    if (text.length > LONGEST_ANSWER) return {};
    const word = wordKey(text);
    if (this.own.some((scale) => stepOf(scale, word) >= 0)) return { word };
    if (meansNoAnswer(text) || this.codes.has(word)) return null;
    if (isAnswerWord(word, this.own)) return { word };
    const [, before, label = '', labelFirst, after] = NUMBERED.exec(word) ?? [];
    const answer = (labelFirst ?? label).trim().replace(/^\((.*)\)$/, '$1');
    if (answer && meansNoAnswer(answer) && /\p{L}/u.test(answer)) return null;
    return isAnswerWord(answer, this.own) || JUDGEMENT.test(answer) ? { number: parseNumber(before ?? after) } : {};
  }
}
