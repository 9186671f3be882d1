import { nameKey } from '../../domain/common/names.ts';
import type { PackedCounts } from '../../domain/dataset.ts';
import type { Scale } from '../../domain/scale.ts';
import type { CellType } from '../files/sheet.ts';

const ARRAYS = [Uint8Array, Uint16Array, Uint32Array];

/** The answers behind a column of means. */
export interface Distributions {
  /** One per row. */
  counts: (PackedCounts | undefined)[];
  /** From the worst answer that could be given to the best. */
  scale?: Scale;
  /** Whether the file gives percentages, which say nothing of the number of students. */
  areShares: boolean;
}

/**
 * One column's cells, each stored as the position of its text in `texts`. Survey answers repeat, so a cell takes about
 * a byte, and each distinct text is interpreted once. Position 0 is the empty cell.
 */
export class Column {
  readonly name: string;
  readonly key: string;
  readonly texts = [''];
  /** How many cells hold each text. The empty cell's count is not kept up. */
  readonly counts = [0];
  /** Past this many distinct texts, new ones are dropped. For columns that are known not to be needed. */
  maxTexts = Number.POSITIVE_INFINITY;
  /** Each cell's row in the file's table, for a column gathered from a row per question. */
  origins?: number[];
  /** Set on a copy that gives one student's cell to each of the teachers whom the headers name. */
  isShared = false;
  distributions?: Distributions;
  /** The positions of the texts that were reported as problems. */
  readonly faulty = new Set<number>();
  private positions?: Map<string, number>;
  /** The positions of a workbook's decimal numbers, which are kept apart from text cells that look the same. */
  private readonly decimals = new Map<string, number>();
  /** The positions of one-character texts, by character. Most answers are one digit, and this is quicker than a Map. */
  private readonly characters = new Uint32Array(128);
  private codes: Uint8Array | Uint16Array | Uint32Array = new Uint8Array(64);

  constructor(name: string) {
    this.name = name;
    this.key = nameKey(name);
  }

  set(row: number, text: string, type?: CellType): void {
    const character = text.length === 1 ? text.charCodeAt(0) : -1;
    const isAscii = character >= 0 && character < this.characters.length;
    const code = (isAscii && this.characters[character]) || this.codeOf(text, type);
    if (code === undefined) return;
    if (isAscii) this.characters[character] = code;
    if (row >= this.codes.length) this.reallocate(2 * row);
    this.codes[row] = code;
    this.counts[code]++;
  }

  /** The position of a text, which is added if it is new. Undefined if there is no room for it. */
  private codeOf(text: string, type?: CellType): number | undefined {
    this.positions ??= new Map(
      this.texts
        .entries()
        .filter(([at]) => this.type(at) === 'text')
        .map(([at, known]) => [known, at]),
    );
    const positions = type === 'number' && text.includes('.') ? this.decimals : this.positions;
    let code = positions.get(text);
    if (code === undefined) {
      if (this.texts.length > this.maxTexts) return undefined;
      code = this.texts.push(text) - 1;
      positions.set(text, code);
      this.counts.push(0);
      if (code === 2 ** 8 || code === 2 ** 16) this.reallocate(this.codes.length);
    }
    return code;
  }

  /** Frees the index of the texts, which is as large as they are. Another `set` builds it again. */
  compact(): void {
    this.positions = undefined;
  }

  code(row: number): number {
    return row < this.codes.length ? this.codes[row] : 0;
  }

  text(row: number): string {
    return this.texts[this.code(row)];
  }

  /** 'number' where a workbook stored this text as a number with decimals, so that its point cannot mark thousands. */
  type(code: number): CellType {
    return this.decimals.get(this.texts[code]) === code ? 'number' : 'text';
  }

  /** The first row that holds this text. */
  firstRow(code: number): number {
    const row = this.codes.indexOf(code);
    return row < 0 ? this.codes.length : row;
  }

  /** Takes a cell of another column, with its type. */
  copy(row: number, from: Column, fromRow: number): void {
    this.set(row, from.text(fromRow), from.type(from.code(fromRow)));
  }

  private reallocate(length: number): void {
    const codes = new ARRAYS[Number(this.texts.length > 2 ** 8) + Number(this.texts.length > 2 ** 16)](length);
    codes.set(this.codes);
    this.codes = codes;
  }
}

export function isBlank({ texts }: Column): boolean {
  return texts.every((text) => text.trim() === '');
}

export function columnOf(name: string, rows: number, textOf: (row: number) => string): Column {
  const column = new Column(name);
  for (let row = 0; row < rows; row++) column.set(row, textOf(row));
  return column;
}

/** How many cells hold a text that passes the test. */
export function countCells({ texts, counts }: Column, test: (text: string, code: number) => boolean): number {
  return texts.reduce((total, text, code) => (code > 0 && test(text, code) ? total + counts[code] : total), 0);
}
