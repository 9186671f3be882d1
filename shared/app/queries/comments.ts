/** Students' comments: all of them for the office, and the released ones for a teacher. */
import pMap from 'p-map';
import { type CommentFlag, flagsOf, nameWords } from '../../analysis/comments/flags.ts';
import { type Comment, type CommentStatus, compareComments, type StoredComment } from '../../domain/comment.ts';
import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import { readReviews } from '../../store/comments/review-items.ts';
import { readTermComments } from '../../store/comments/term-comments.ts';
import type { ProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { TRANSFERS_AT_ONCE } from '../../store/term-data.ts';
import { peopleOf } from './roster.ts';
import { publishedTerms, termHeader } from './terms.ts';

type Readable = Omit<Store, 'drops'>;

export interface ReviewedComment extends StoredComment {
  status: CommentStatus;
  flags: CommentFlag[];
  /** What the teacher sees in place of `text`, if it was redacted. */
  redacted?: string;
}

export interface CommentFilter {
  teacher?: TeacherId;
  status?: CommentStatus;
  /** A page of the list. */
  offset?: number;
  limit?: number;
}

/** The comments of a term's published data, or those about some teachers. */
export async function termComments(
  { artifacts }: Readable,
  state: ProgrammeState,
  term: Term,
  teachers?: readonly TeacherId[],
) {
  const ref = publishedTerms(state).find((published) => sameTerm(published.term, term));
  if (!ref) throw new Rejection(`Nothing is published for the term "${term}".`);
  return readTermComments(artifacts, (await termHeader(artifacts, ref)).data, teachers);
}

/** What the office has released of a term's comments about these teachers, as they may read it. */
export async function releasedComments(
  store: Readable,
  state: ProgrammeState,
  term: Term,
  teachers: readonly TeacherId[],
): Promise<Comment[]> {
  if (!publishedTerms(state).some((published) => sameTerm(published.term, term))) return [];
  const comments = await termComments(store, state, term, teachers);
  const read = (teacher: TeacherId) => readReviews(store.table, state.programme, comments[0].term, teacher);
  const found = await pMap(unique(comments.map(({ teacher }) => teacher)), read, { concurrency: TRANSFERS_AT_ONCE });
  const reviews = new Map(found.flat().map((review) => [review.id, review]));
  return comments
    .flatMap(({ id, ...comment }) => {
      const review = reviews.get(id);
      return review && review.status !== 'hidden' ? { ...comment, text: review.text ?? comment.text } : [];
    })
    .sort(compareComments);
}

/** A term's comments, or those about one teacher, each with what the office has decided. */
async function withDecisions(store: Readable, state: ProgrammeState, term: Term, teacher?: TeacherId) {
  const comments = await termComments(store, state, term, teacher === undefined ? undefined : [teacher]);
  const stored = comments.length > 0 ? await readReviews(store.table, state.programme, comments[0].term, teacher) : [];
  const reviews = new Map(stored.map((review) => [review.id, review]));
  const counts: Record<CommentStatus, number> = { pending: 0, released: 0, redacted: 0, hidden: 0 };
  const decided = comments.map((comment): Omit<ReviewedComment, 'flags'> => {
    const { status = 'pending', text } = reviews.get(comment.id) ?? {};
    counts[status]++;
    return { ...comment, status, ...(text && { redacted: text }) };
  });
  return { decided, counts };
}

export async function commentCounts(store: Readable, state: ProgrammeState, term: Term) {
  return (await withDecisions(store, state, term)).counts;
}

/** Abuse comes before names, and both before the rest. */
const urgency = ({ flags }: ReviewedComment) => 2 * Number(flags.includes('abuse')) + Number(flags.includes('name'));

/**
 * A term's comments in the order in which to review them. `counts` is over all statuses, and `total` is the number
 * that match the filter, on all pages.
 */
export async function commentsForReview(
  store: Readable,
  state: ProgrammeState,
  term: Term,
  { teacher, status, offset = 0, limit = Number.POSITIVE_INFINITY }: CommentFilter = {},
) {
  const { decided, counts } = await withDecisions(store, state, term, teacher);
  const names = new Map((await peopleOf(store, state)).map((person) => [teacherKey(person.teacher), person.name]));
  const byTeacher = Map.groupBy(decided, (comment) => comment.teacher);
  const colleagues = nameWords([...byTeacher.keys(), ...names.keys(), ...names.values()]);
  const matching = [...byTeacher].flatMap(([id, theirs]) => {
    const own = nameWords([id, names.get(teacherKey(id)) ?? '']);
    return theirs
      .filter((comment) => !status || comment.status === status)
      .map((comment) => ({ ...comment, flags: flagsOf(comment.text, own, (word) => colleagues.has(word)) }));
  });
  matching.sort((a, b) => urgency(b) - urgency(a) || compareComments(a, b));
  return { comments: matching.slice(offset, offset + limit), total: matching.length, counts };
}
