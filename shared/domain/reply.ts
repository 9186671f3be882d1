import { type TeacherId, teacherKey } from './teacher.ts';
import { type Term, termKey } from './term.ts';

/** Names one evaluation. */
export interface EvaluationRef {
  teacher: TeacherId;
  term: Term;
  section: string;
}

/** A teacher's own words about one section. It goes wherever that section's score goes. */
export interface Reply extends EvaluationRef {
  text: string;
  /** When it was last written, in ISO 8601. */
  at: string;
}

export const APPEAL_OUTCOMES = ['excluded', 'upheld', 'declined'] as const;

/** The most characters in a reply, an appeal or an answer. */
export const MAX_STATEMENT_LENGTH = 4000;

export interface AppealAnswer {
  /** `excluded` upholds it by withholding the evaluation; `upheld` leaves the remedy to the office, such as a new file. */
  outcome: (typeof APPEAL_OUTCOMES)[number];
  text: string;
  by: string;
  at: string;
}

/** A teacher's request that the office look again at one section. Only that teacher and the office may read it. */
export interface Appeal extends EvaluationRef {
  id: string;
  text: string;
  at: string;
  answer?: AppealAnswer;
}

/** Equal for all spellings of one evaluation. */
export function evaluationRefKey({ teacher, term, section }: EvaluationRef): string {
  return JSON.stringify([teacherKey(teacher), termKey(term), section]);
}

/** Looks up the reply to a score or an evaluation. */
export function replyFinder(replies: readonly Reply[]): (evaluation: EvaluationRef) => Reply | undefined {
  const byEvaluation = new Map(replies.map((reply) => [evaluationRefKey(reply), reply]));
  return (evaluation) => (byEvaluation.size > 0 ? byEvaluation.get(evaluationRefKey(evaluation)) : undefined);
}
