import { type EvaluationRef, evaluationRefKey, type Reply } from '../../domain/reply.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Table } from '../table.ts';
import { keyPart, REPLIES, teacherPrefix } from './keys.ts';

const keyOf = (programme: string, evaluation: EvaluationRef) => ({
  pk: REPLIES + programme,
  sk: teacherPrefix(evaluation.teacher) + keyPart(evaluationRefKey(evaluation)),
});

/** One teacher's replies, or everyone's. */
export async function listReplies(table: Table, programme: string, teacher?: TeacherId): Promise<Reply[]> {
  return table.query<Reply>(REPLIES + programme, teacher === undefined ? undefined : teacherPrefix(teacher));
}

export async function writeReply(table: Table, programme: string, reply: Reply): Promise<void> {
  await table.put(keyOf(programme, reply), reply);
}

export function deleteReply(table: Table, programme: string, evaluation: EvaluationRef): Promise<void> {
  return table.deleteAll([keyOf(programme, evaluation)]);
}
