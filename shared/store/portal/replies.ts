import * as z from 'zod/mini';
import { type EvaluationRef, evaluationRefKey, type Reply } from '../../domain/reply.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import { itemKind } from '../item-kind.ts';
import { freeText, teacherId } from '../schemas/kind.ts';
import type { Table } from '../table.ts';
import { keyPart, REPLIES, teacherPrefix } from './keys.ts';

const keyOf = (programme: string, evaluation: EvaluationRef) => ({
  pk: REPLIES + programme,
  sk: teacherPrefix(evaluation.teacher) + keyPart(evaluationRefKey(evaluation)),
});

export const REPLY = itemKind<Reply>({
  name: 'reply',
  personal: 'marked',
  schema: z.object({ teacher: teacherId, term: z.string(), section: z.string(), text: freeText, at: z.string() }),
  // Anyone's reply may name the teacher.
  find: async ({ table }, programme) =>
    (await listReplies(table, programme)).map((content) => ({ key: keyOf(programme, content), content })),
});

/** One teacher's replies, or everyone's. */
export async function listReplies(table: Table, programme: string, teacher?: TeacherId): Promise<Reply[]> {
  const items = await table.query(REPLIES + programme, teacher === undefined ? {} : teacherPrefix(teacher));
  return items.map(REPLY.check);
}

export async function writeReply(table: Table, programme: string, reply: Reply): Promise<void> {
  await table.put(keyOf(programme, reply), reply);
}

export function deleteReply(table: Table, programme: string, evaluation: EvaluationRef): Promise<void> {
  return table.deleteAll([keyOf(programme, evaluation)]);
}
