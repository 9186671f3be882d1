import type { CommentReview } from '../../domain/comment.ts';
import { counted } from '../../domain/common/counts.ts';
import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Term } from '../../domain/term.ts';
import { MAX_CELL_LENGTH } from '../../intake/files/limits.ts';
import { writeReviews } from '../../store/comments/review-items.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { termComments } from '../queries/comments.ts';
import type { Decision } from './decision.ts';

/** To redact a comment is to release `text` in its place. */
export type CommentAction = { id: string } & ({ action: 'release' | 'hide' } | { action: 'redact'; text: string });

const STATUS = { release: 'released', hide: 'hidden', redact: 'redacted' } as const;

/**
 * Releases, redacts or hides comments of a published term, and returns how many. An unknown id or an empty text
 * changes nothing. A later decision on a comment replaces an earlier one.
 */
export async function reviewComments(
  store: Omit<Store, 'drops'>,
  { programme, by, term, actions }: Decision & { term: Term; actions: readonly CommentAction[] },
): Promise<number> {
  const all = await termComments(store, await readProgrammeState(store.table, programme), term);
  const comments = new Map(all.map((comment) => [comment.id, comment]));
  const at = new Date().toISOString();
  const reviews = new Map<string, CommentReview>();
  const unknown: string[] = [];
  for (const one of actions) {
    const text = one.action === 'redact' ? one.text.trim() : undefined;
    if (text === '') throw new Rejection('A redacted comment needs some text. To show none of it, hide it.');
    if (text && text.length > MAX_CELL_LENGTH) {
      throw new Rejection(`A redacted comment may have ${counted(MAX_CELL_LENGTH, 'character')}.`);
    }
    const { id } = one;
    const comment = comments.get(id);
    if (comment)
      reviews.set(id, { id, teacher: comment.teacher, term: comment.term, status: STATUS[one.action], text, by, at });
    else unknown.push(id);
  }
  if (unknown.length > 0) {
    throw new Rejection(
      `${term} has no comment ${quoted(unknown)}; a correction may have replaced it. Nothing was changed.`,
    );
  }
  await writeReviews(store.table, programme, [...reviews.values()]);
  return reviews.size;
}
