import type { Comment } from '../../domain/comment.ts';
import { compareText } from '../../domain/common/collections.ts';
import { tidy } from '../../domain/common/names.ts';
import type { Column } from '../tables/column.ts';
import { meansNoAnswer } from '../vocabulary/numbers.ts';
import type { Group } from './groups.ts';

/** A comment keeps its line breaks. "N/A" and "-" are no comment. */
function commentOf(cell: string): string {
  return meansNoAnswer(tidy(cell)) ? '' : cell.split(/\r?\n/).map(tidy).join('\n').trim();
}

/** Each evaluation's comments, by the alphabet: the order of the rows would lead back to a student's answers. */
export function commentsOf(columns: readonly Column[], groups: readonly Group[]): Comment[] {
  return columns.flatMap((column) => {
    const texts = column.texts.map(commentOf);
    return groups.flatMap(({ rows, ...key }) =>
      rows
        .map((row) => texts[column.code(row)])
        .filter(Boolean)
        .sort(compareText)
        .map((text) => ({ ...key, question: column.name, text })),
    );
  });
}
