/** One thing wrong with what a user sent. Rows count from 1, as a spreadsheet shows them. */
export interface Problem {
  cause: string;
  file?: string;
  sheet?: string;
  row?: number;
  column?: string;
  /** How many further rows have the same problem. */
  repeats?: number;
}

export function describeProblem({ cause, file, sheet, row, column, repeats }: Problem): string {
  const place = [file, sheet && `sheet "${sheet}"`, row && `row ${row}`, column && `column "${column}"`]
    .filter(Boolean)
    .join(', ');
  const more = repeats ? ` (and ${repeats} more ${repeats === 1 ? 'row' : 'rows'})` : '';
  return `${place ? `${place}: ` : ''}${cause}${more}`;
}

/** Bad input or usage, as opposed to a fault. It may quote users' text, so it is never logged. */
export class Rejection extends Error {
  override readonly name = 'Rejection';
  readonly problems: Problem[];

  constructor(problems: Problem[] | string) {
    const list = typeof problems === 'string' ? [{ cause: problems }] : problems;
    super(list.map(describeProblem).join('\n'));
    this.problems = list;
  }
}
