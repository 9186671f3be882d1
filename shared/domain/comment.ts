import { compareText } from './common/collections.ts';
import type { TeacherId } from './teacher.ts';
import type { Term } from './term.ts';

/** What a student wrote about a class. Nothing in it leads back to that student's answers. */
export interface Comment {
  teacher: TeacherId;
  section: string;
  term: Term;
  /** The header of the column that held it. */
  question: string;
  text: string;
}

/** A comment of a joined term. The same words about the same class have the same id in every run. */
export interface StoredComment extends Comment {
  id: string;
}

/** A teacher sees a comment only once the office has released it, as written or redacted. */
export type CommentStatus = 'pending' | 'released' | 'redacted' | 'hidden';

/** The office's latest decision on a comment. */
export interface CommentReview {
  id: string;
  teacher: TeacherId;
  term: Term;
  status: Exclude<CommentStatus, 'pending'>;
  /** What the teacher sees in place of a redacted comment. */
  text?: string;
  by: string;
  at: string;
}

/** By class, question and text, so that a comment's place says nothing of who wrote it or when. */
export function compareComments(a: Comment, b: Comment): number {
  return (
    compareText(a.teacher, b.teacher) ||
    compareText(a.section, b.section) ||
    compareText(a.question, b.question) ||
    compareText(a.text, b.text)
  );
}
