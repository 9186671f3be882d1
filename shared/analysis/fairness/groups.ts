/** No figure is given for a group with fewer teachers: whichever one of them reads it, five others stand behind it. */
export const MIN_GROUP = 6;

export function teacherCount(rows: readonly { teacher: string }[]): number {
  const teachers = new Set<string>();
  for (const { teacher } of rows) teachers.add(teacher);
  return teachers.size;
}
