/** Classes that several teachers share. */
import { tidy } from './common/names.ts';
import { type TeacherId, teacherKey } from './teacher.ts';

/** No single name holds these. */
const SEPARATOR = /[;；|]/;
/** A single name may hold these, as "Lee, Ann" does. */
const DOUBTFUL_SEPARATOR = /[,，、/&+]|\sand\s/i;

/**
 * The teachers whom one cell names. "T1; T2" is always two, and "T1, T2" or "T1 & T2" only if `isKnown` says that
 * each is a teacher.
 */
export function teamMembers(cell: string, isKnown: (id: TeacherId) => boolean = () => false): TeacherId[] {
  if (!SEPARATOR.test(cell) && !DOUBTFUL_SEPARATOR.test(cell)) return [cell];
  const split = (text: string, separator: RegExp) => text.split(separator).map(tidy).filter(Boolean);
  const members = split(cell, SEPARATOR).flatMap((member) => {
    const parts = split(member, DOUBTFUL_SEPARATOR);
    return parts.length > 1 && parts.every(isKnown) ? parts : member;
  });
  return members.length === 0 ? [cell] : [...new Map(members.map((id) => [teacherKey(id), id])).values()];
}
