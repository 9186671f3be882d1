/** What teachers say about their sections, and the office's answers. */
import { whole } from '../../../domain/common/counts.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import {
  type Appeal,
  type AppealAnswer,
  type EvaluationRef,
  evaluationRefKey,
  MAX_STATEMENT_LENGTH,
} from '../../../domain/reply.ts';
import type { RunRequest } from '../../../domain/run/run.ts';
import { addAnswer, addAppeal, listAppeals } from '../../../store/portal/appeals.ts';
import { keyPart } from '../../../store/portal/keys.ts';
import { writeReply } from '../../../store/portal/replies.ts';
import type { Store } from '../../../store/store.ts';
import type { Table } from '../../../store/table.ts';
import type { Decision } from '../decision.ts';
import { exclude } from '../exclude.ts';

function statement(text: string, what: string): string {
  const plain = text
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .trim()
    .normalize();
  if (plain === '') throw new Rejection(`Write your ${what} first.`);
  if (plain.length > MAX_STATEMENT_LENGTH) {
    throw new Rejection(
      `Your ${what} has ${whole(plain.length)} characters. Shorten it to ${whole(MAX_STATEMENT_LENGTH)}.`,
    );
  }
  return plain;
}

/** Takes the place of an earlier reply to the same section. */
export function reply(
  table: Table,
  programme: string,
  { teacher, term, section }: EvaluationRef,
  text: string,
): Promise<void> {
  return writeReply(table, programme, {
    teacher,
    term,
    section,
    text: statement(text, 'reply'),
    at: new Date().toISOString(),
  });
}

/** A section has one open appeal at a time. */
export async function appeal(table: Table, programme: string, evaluation: EvaluationRef, text: string): Promise<void> {
  const { teacher, term, section } = evaluation;
  const key = evaluationRefKey(evaluation);
  const earlier = (await listAppeals(table, programme, teacher)).filter((other) => evaluationRefKey(other) === key);
  // Two appeals that are sent at once get the same id, and only one is stored.
  const id = `${keyPart(key)}-${earlier.length + 1}`;
  const filed = { id, teacher, term, section, text: statement(text, 'appeal'), at: new Date().toISOString() };
  if (earlier.some(({ answer }) => !answer) || !(await addAppeal(table, programme, filed))) {
    throw new Rejection('You have appealed this already, and the office has yet to answer.');
  }
}

/** An answer that excludes the evaluation returns the run that does so, with `reason` for the teacher's page. */
export async function answerAppeal(
  store: Store,
  decision: Decision & Pick<AppealAnswer, 'outcome' | 'text'> & { appeal: Appeal },
): Promise<RunRequest | undefined> {
  const { programme, by, reason = '', outcome, appeal } = decision;
  const { teacher, term, section } = appeal;
  const answered = new Rejection('This appeal has been answered already.');
  if (appeal.answer) throw answered;
  const answer = { outcome, text: statement(decision.text, 'answer'), by, at: new Date().toISOString() };
  const request =
    outcome === 'excluded' ? await exclude(store, { programme, by, reason, teacher, term, section }) : undefined;
  if (!(await addAnswer(store.table, programme, appeal, answer))) throw answered;
  return request;
}
