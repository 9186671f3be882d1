import * as z from 'zod/mini';
import { compareText } from '../../domain/common/collections.ts';
import { APPEAL_OUTCOMES, type Appeal, type AppealAnswer } from '../../domain/reply.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import { itemKind } from '../item-kind.ts';
import { freeText, teacherId } from '../schemas/kind.ts';
import type { Table } from '../table.ts';
import { APPEALS, teacherPrefix } from './keys.ts';

const keyOf = (programme: string, { teacher, id }: Appeal) => ({
  pk: APPEALS + programme,
  sk: teacherPrefix(teacher) + id,
});

export const APPEAL = itemKind<Appeal>({
  name: 'appeal',
  personal: 'marked',
  schema: z.object({
    id: z.string(),
    teacher: teacherId,
    term: z.string(),
    section: z.string(),
    text: freeText,
    at: z.string(),
    answer: z.optional(z.object({ outcome: z.enum(APPEAL_OUTCOMES), text: freeText, by: freeText, at: z.string() })),
  }),
  // Anyone's appeal may name the teacher.
  find: async ({ table }, programme) =>
    (await listAppeals(table, programme)).map((content) => ({ key: keyOf(programme, content), content })),
});

/** One teacher's appeals, or everyone's, oldest first. */
export async function listAppeals(table: Table, programme: string, teacher?: TeacherId): Promise<Appeal[]> {
  const items = await table.query(APPEALS + programme, teacher === undefined ? {} : teacherPrefix(teacher));
  return items.map(APPEAL.check).sort((a, b) => compareText(a.at, b.at));
}

/** False if its id is taken. */
export function addAppeal(table: Table, programme: string, appeal: Appeal): Promise<boolean> {
  return table.put(keyOf(programme, appeal), { ...appeal, answeredAt: '' }, 'new');
}

/** False if someone else has answered it. */
export function addAnswer(table: Table, programme: string, appeal: Appeal, answer: AppealAnswer): Promise<boolean> {
  const answered = { ...appeal, answer, answeredAt: answer.at };
  return table.put(keyOf(programme, appeal), answered, { attribute: 'answeredAt', equals: '' });
}
