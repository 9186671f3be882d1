import { nameKey } from '../../domain/common/names.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import type { Person } from '../../domain/roster.ts';
import { nearTeachers, sameTeacher, type TeacherId, type TeacherKey, teacherKey } from '../../domain/teacher.ts';
import { looseSectionKey } from './identity.ts';

/** Who stands in one place and not in another. Each has a likely counterpart there, if one was found. */
export interface Unmatched {
  term: string;
  /** The files that have them, and those that do not. */
  in: string[];
  notIn: string[];
  /** Whether it is no sign of a fault, as when staff did not teach or were not observed. */
  isUsual?: true;
  who: { teacher: TeacherId; section: string; near?: TeacherId }[];
}

/** Gives a person's id, and any name or email that the roster has for them alone, the same key. */
export function personKeyReader(people: readonly Person[]): (teacher: TeacherId) => TeacherKey {
  const ids = new Set(people.map(({ teacher }) => teacherKey(teacher)));
  const aliases = people.flatMap(({ teacher, name, email }) =>
    [name, email].filter(Boolean).map((alias) => ({ alias, teacher })),
  );
  const owners = Map.groupBy(aliases, ({ alias }) => teacherKey(alias));
  return (teacher) => {
    const key = teacherKey(teacher);
    const named = owners.get(key);
    return named?.length === 1 && !ids.has(key) ? teacherKey(named[0].teacher) : key;
  };
}

/**
 * Those of a teacher's rows in another source that belong to one of their evaluations: the rows of its section, else
 * of its course, else those without a section. An evaluation without a section takes them all.
 */
export function rowsFor({ section, course }: Evaluation, rows: readonly Evaluation[]): readonly Evaluation[] {
  if (!section) return rows;
  const tests = [
    (row: Evaluation) => nameKey(row.section) === nameKey(section),
    (row: Evaluation) => looseSectionKey(row.section) === looseSectionKey(section),
    (row: Evaluation) => course !== undefined && nameKey(row.section) === nameKey(course),
    (row: Evaluation) => !row.section,
  ];
  const test = tests.find((one) => rows.some(one));
  return test ? rows.filter(test) : [];
}

/** Looking for near matches takes a pass over all candidates each time. */
const NEAR_MATCHES_SOUGHT = 20;

type Row = { teacher: TeacherId; section?: string };

/** Reports `rows`, each with the one of `candidates` that may have been meant. */
export function unmatchedOf(term: string, files: string[], notIn: string[], rows: Row[], candidates: Row[]): Unmatched {
  const ids = candidates.map(({ teacher }) => teacher);
  const byLooseKey = new Map(rows.length > 0 ? ids.map((id) => [looseSectionKey(id), id]) : []);
  // Numbered ids are all within a typo of each other, so they are near only if they differ in zeros or punctuation.
  const nearTo = (teacher: TeacherId, i: number) =>
    byLooseKey.get(looseSectionKey(teacher)) ??
    (i < NEAR_MATCHES_SOUGHT && !/\d/.test(teacher) ? nearTeachers(teacher, ids)[0] : undefined);
  const who = rows.map(({ teacher, section = '' }, i) => {
    const near = nearTo(teacher, i);
    return { teacher, section, ...(near && !sameTeacher(near, teacher) && { near }) };
  });
  return { term, in: files, notIn, who };
}
