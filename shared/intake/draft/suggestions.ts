import type { FileColumns } from '../columns/read-columns.ts';
import { PERSONAL } from '../vocabulary/usual-headers.ts';

/** Students' comments are this long on average, and labels shorter. */
const SHORTEST_COMMENTS = 30;

/** Columns that a draft offers for a role, but gives it only if a person agrees. */
export interface Suggestions {
  rating?: string;
  comments: string[];
  audit: string[];
}

/** The unused columns of long texts. */
function commentColumns({ table, roles }: FileColumns): string[] {
  const unused = roles.shown.filter(({ reason }) => reason).map(({ column }) => column);
  const isProse = ({ texts }: { texts: string[] }) =>
    texts.join('').length > SHORTEST_COMMENTS * (texts.length - 1) && texts.some((text) => text.split(' ').length > 8);
  return table.columns
    .filter(
      (column) => unused.includes(column.name) && (/comment|suggest|remark/i.test(column.name) || isProse(column)),
    )
    .map(({ name }) => name);
}

export function suggestionsFor(columns: FileColumns): Suggestions {
  const { indicators, rating, ratings, shown } = columns.roles;
  const overall =
    rating || ratings.length > 0 || indicators.length < 2 ? [] : indicators.filter(({ name }) => /overall/i.test(name));
  const audit = shown.filter(({ reason }) => reason === PERSONAL).map(({ column }) => column);
  const likely = overall.find(({ name }) => /instr|teach|lectur/i.test(name)) ?? overall[0];
  return { rating: likely?.name, comments: commentColumns(columns), audit };
}
