import { counted } from '../../domain/common/counts.ts';
import type { Findings } from '../files/findings.ts';

/**
 * Finds ragged rows under one header. A separator at the end of the header alone, or of every row, is harmless.
 * One more empty cell in just some rows is not: a stray separator may have pushed their values along.
 */
export class RowWidths {
  private readonly width: number;
  private readonly named: number;
  private readonly isText: boolean;
  private readonly sheet: string | undefined;
  private readonly findings: Findings;
  private readonly others = new Map<number, number[]>();
  private hasExactRows = false;

  constructor(names: string[], isText: boolean, sheet: string | undefined, findings: Findings) {
    this.width = names.length;
    this.named = names.findLastIndex(Boolean) + 1;
    this.isText = isText;
    this.sheet = sheet;
    this.findings = findings;
  }

  accepts(cells: string[], row: number): boolean {
    if (!this.isText || cells.length === this.width) {
      this.hasExactRows = true;
      return true;
    }
    if (cells.length < this.named || cells.slice(this.width).some((cell) => cell.trim())) {
      this.report(cells.length, [row]);
      return false;
    }
    if (!this.others.get(cells.length)?.push(row)) this.others.set(cells.length, [row]);
    return true;
  }

  end(): void {
    if (!this.hasExactRows && this.others.size <= 1) return;
    for (const [width, rows] of this.others) this.report(width, rows);
  }

  private report(width: number, rows: number[]): void {
    const cause = `this row has ${counted(width, 'cell')}, but the header has ${this.width}`;
    this.findings.add({ sheet: this.sheet, row: rows[0], ...(rows.length > 1 && { repeats: rows.length - 1 }), cause });
    for (const row of rows) this.findings.raggedRows.push(row);
  }
}
