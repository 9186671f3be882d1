import { teacherKey } from '../../domain/teacher.ts';

/** No figure is given for a group with fewer teachers, so a member who reads it cannot work out a colleague's value. */
export const MIN_GROUP = 6;

export function teacherCount(rows: readonly { teacher: string }[]): number {
  const teachers = new Set<string>();
  for (const { teacher } of rows) teachers.add(teacherKey(teacher));
  return teachers.size;
}
