import type { Dataset } from '../../domain/dataset.ts';
import { type TeacherId, type TeacherKey, teacherKey } from '../../domain/teacher.ts';
import { teamMembers } from '../../domain/team.ts';
import { pool } from '../values/pool.ts';
import { evaluationKey } from './identity.ts';

/** Reads teacher cells in the light of all the cells of a term, which show who is a teacher and how they are spelled. */
export function teamReader(cells: Iterable<string>): (cell: string) => TeacherId[] {
  const known = new Map<TeacherKey, TeacherId>();
  const teams = [...new Set(cells)].map((cell) => teamMembers(cell)).sort((a, b) => a.length - b.length);
  for (const id of teams.flat()) known.getOrInsert(teacherKey(id), id);
  return (cell) => {
    const members = teamMembers(cell, (id) => known.has(teacherKey(id)));
    return members.length === 1 ? members : members.map((id) => known.get(teacherKey(id)) ?? id);
  };
}

/** Gives each teacher of a team-taught section a copy of it. Where that meets a row of their own, the two are pooled. */
export function splitTeams(dataset: Dataset, membersOf: (cell: string) => TeacherId[]): Dataset {
  if (dataset.evaluations.every(({ teacher }) => membersOf(teacher)[0] === teacher)) return dataset;
  const copies = dataset.evaluations.flatMap((one) =>
    membersOf(one.teacher).map((teacher, _, { length }) => ({
      ...one,
      teacher,
      ...(length > 1 && { teamSize: length }),
    })),
  );
  const comments = dataset.comments?.flatMap((one) => membersOf(one.teacher).map((teacher) => ({ ...one, teacher })));
  return {
    ...dataset,
    evaluations: [...Map.groupBy(copies, evaluationKey).values()].map(pool),
    ...(comments && { comments }),
  };
}
