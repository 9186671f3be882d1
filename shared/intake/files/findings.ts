import { type Problem, Rejection } from '../../domain/common/rejection.ts';

const MAX_PROBLEMS = 200;

/** What reading one file has turned up: problems, which reject it, and notes, which go on its receipt. */
export class Findings {
  readonly file: string;
  readonly notes: string[] = [];
  private readonly problems = new Map<string, Problem>();
  /** The kinds of problem found so far, from which a draft programme learns what to set. */
  readonly kinds = new Set<string>();
  /** Every row with too many or too few cells, which a draft programme may skip. */
  readonly raggedRows: number[] = [];

  constructor(file: string) {
    this.file = file;
  }

  /** Problems of one `kind` in one column fold into the first of them. */
  add(problem: Problem, kind = problem.cause): void {
    const key = JSON.stringify([problem.sheet, problem.column, kind]);
    this.kinds.add(kind);
    const first = this.problems.get(key);
    if (first) first.repeats = (first.repeats ?? 0) + 1 + (problem.repeats ?? 0);
    else if (this.problems.size < MAX_PROBLEMS) this.problems.set(key, { file: this.file, ...problem });
  }

  get hasProblems(): boolean {
    return this.problems.size > 0;
  }

  /** For a problem past which nothing more can be read. */
  stop(problem: Problem): never {
    this.add(problem);
    throw this.rejection();
  }

  rejectIfAny(): void {
    if (this.hasProblems) throw this.rejection();
  }

  private rejection(): Rejection {
    return new Rejection([...this.problems.values()].sort((a, b) => (a.row ?? 0) - (b.row ?? 0)));
  }
}

/** Anything long or like an address could be a student's, and is not repeated outside the file. */
export const isQuotable = (cell: string): boolean => cell.length <= 30 && !cell.includes('@');

/** A cell as a message may show it. */
export function quoteCell(cell: string): string {
  return isQuotable(cell) ? `"${cell}"` : 'the text here';
}
