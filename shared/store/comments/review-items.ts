import * as z from 'zod/mini';
import type { CommentReview } from '../../domain/comment.ts';
import { sha256 } from '../../domain/common/hash.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { itemKind } from '../item-kind.ts';
import { freeText, teacherId } from '../schemas/kind.ts';
import type { Table } from '../table.ts';
import { COMMENT_REVIEWS } from './partition.ts';

/** Users' text goes into keys as a hash, which holds no separator. */
const prefixOf = (...parts: string[]) => parts.map((part) => `${sha256(part).slice(0, 16)}#`).join('');

const toItem = (programme: string, review: CommentReview) => ({
  key: { pk: COMMENT_REVIEWS + programme, sk: prefixOf(review.term, teacherKey(review.teacher)) + review.id },
  content: review,
});

export const COMMENT_REVIEW = itemKind<CommentReview>({
  name: 'comment review',
  personal: 'marked',
  schema: z.object({
    id: z.string(),
    teacher: teacherId,
    term: z.string(),
    status: z.enum(['released', 'redacted', 'hidden']),
    text: z.optional(freeText),
    by: z.string(),
    at: z.string(),
  }),
  // A redacted comment about anyone may name the teacher.
  find: async ({ table }, programme) =>
    (await table.query<CommentReview>(COMMENT_REVIEWS + programme)).map((review) => toItem(programme, review)),
});

/** The decisions on a term's comments, or on those about one teacher. */
export async function readReviews(table: Table, programme: string, term: Term, teacher?: TeacherId) {
  const prefix = teacher === undefined ? prefixOf(term) : prefixOf(term, teacherKey(teacher));
  return (await table.query(COMMENT_REVIEWS + programme, prefix)).map(COMMENT_REVIEW.check);
}

export function writeReviews(table: Table, programme: string, reviews: readonly CommentReview[]): Promise<void> {
  return table.putAll(reviews.map((review) => toItem(programme, review)));
}
