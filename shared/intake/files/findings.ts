import { type Problem, Rejection } from '../../domain/common/rejection.ts';

const MAX_PROBLEMS = 200;

/** What reading one file has turned up: problems, which reject it, and notes, which go on its receipt. */
export class Findings {
  readonly file: string;
  readonly notes: string[] = [];
  private readonly problems = new Map<string, Problem>();

  constructor(file: string) {
    this.file = file;
  }

  /** Problems of one `kind` in one column fold into the first of them. */
  add(problem: Problem, kind = problem.cause): void {
    const key = JSON.stringify([problem.sheet, problem.column, kind]);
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

/** A cell as a message may show it. Anything long or like an address could be a student's, and is not repeated. */
export function quoteCell(cell: string): string {
  return cell.length > 30 || cell.includes('@') ? 'the text here' : `"${cell}"`;
}
