import { unique } from '../../domain/collections.ts';
import { tidy } from '../../domain/names.ts';
import { REAL_NUMBER } from '../files/sheet.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { isAnswerWord, ownScales, stepOf, type WordScale, wordKey } from './answer-words.ts';
import { type Figure, figureOf, type Mark, markOf, meansNoAnswer } from './numbers.ts';

/** What a cell is: a number, a known answer word, other text, or null for no answer. */
export type Cell = { figure?: Figure; word?: string } | null;

/** "4 - Agree", "(4) Agree" and "Agree (4)". */
const NUMBERED = /^\(?(\d+) ?[-–=.:)]? ?(\D+)$|^(\D+?) ?\((\d+)\)$/;
const LONGEST_ANSWER = 200;

/** Interprets each distinct text of a table's columns once. */
export class Cells {
  readonly own: WordScale[];
  private readonly table: Table;
  private readonly codes: Set<string | number>;
  private readonly known = new Map<Column, Cell[]>();

  constructor(table: Table) {
    const { likert, notApplicable = [] } = table.settings;
    this.table = table;
    this.own = ownScales(likert);
    this.codes = new Set(notApplicable.map((code) => figureOf(code)?.point ?? wordKey(code)));
  }

  /** One per text of the column. */
  of(column: Column): Cell[] {
    const cells = this.known.get(column) ?? column.texts.map((text) => this.interpret(text));
    this.known.set(column, cells);
    return cells;
  }

  words(columns: readonly Column[]): string[] {
    return unique(columns.flatMap((column) => this.of(column).flatMap((cell) => cell?.word ?? [])));
  }

  /** The decimal mark of the file as a whole, going by these columns. */
  mark(columns: readonly Column[]): Mark | undefined {
    const marks = unique(columns.map((column) => markOf(this.of(column).map((cell) => cell?.figure))).filter(Boolean));
    if (marks.length === 1 && marks[0] !== 'both') return marks[0];
    return marks.length === 0 && this.table.delimiter !== ';' ? this.markByDefault(columns) : undefined;
  }

  /** Outside files with semicolons, 1.234 is a fraction unless something says otherwise; 1,234 stays open. */
  private markByDefault(columns: readonly Column[]): Mark | undefined {
    return columns.some(({ texts }) => texts.some((text) => /\d,\d/.test(text))) ? undefined : 'point';
  }

  /** The programme's codes for "no answer" apply to answers, not to counts, so they are left to the caller. */
  isCode(cell: Cell): boolean {
    const { point = Number.NaN, comma = Number.NaN } = cell?.figure ?? {};
    return this.codes.size > 0 && this.codes.has(Number.isNaN(point) ? comma : point);
  }

  private interpret(written: string): Cell {
    const text = tidy(written);
    const figure = figureOf(text);
    if (figure) return { figure: written.endsWith(REAL_NUMBER) ? { ...figure, comma: Number.NaN } : figure };
    if (text.length > LONGEST_ANSWER) return {};
    const word = wordKey(text);
    if (this.own.some((scale) => stepOf(scale, word) >= 0)) return { word };
    if (meansNoAnswer(text) || this.codes.has(word)) return null;
    if (isAnswerWord(word, this.own)) return { word };
    const [, before, label = '', labelFirst, after] = NUMBERED.exec(word) ?? [];
    const answer = (labelFirst ?? label).trim();
    if (answer && meansNoAnswer(answer) && /\p{L}/u.test(answer)) return null;
    return isAnswerWord(answer, this.own) ? { figure: figureOf(before ?? after) } : {};
  }
}
