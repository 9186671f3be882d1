import leven from 'leven';
import { compareText, unique } from './common/collections.ts';
import { quoted, tidy, wordsOf } from './common/names.ts';
import { Rejection } from './common/rejection.ts';

/** A teacher's id or name, as the registrar's files spell it. */
export type TeacherId = string;

/** Equal for all spellings of one teacher's id. Compare and index teachers by this, and show their `TeacherId`. */
export type TeacherKey = string & { readonly brand: 'TeacherKey' };

const NEAR_MATCHES = 5;

/** Letter case, spacing, invisible characters and Unicode form do not tell teachers apart. Leading zeros do. */
export function teacherKey(id: TeacherId): TeacherKey {
  const key = /^[!-~]*$/.test(id) ? id : tidy(id).normalize('NFKC').replace(/[‘’]/g, "'");
  return key.toLowerCase() as TeacherKey;
}

export function sameTeacher(a: TeacherId, b: TeacherId): boolean {
  return a === b || teacherKey(a) === teacherKey(b);
}

/** An id's words in any order, without accents or leading zeros. */
function looseWords(id: TeacherId): string[] {
  const plain = teacherKey(id).normalize('NFD').replace(/\p{M}/gu, '');
  return wordsOf(plain)
    .map((word) => word.replace(/^0+(?=\d)/, ''))
    .sort();
}

/** The known ids that may have been meant by one that is unknown, likeliest first. */
export function nearTeachers(id: TeacherId, known: Iterable<TeacherId>): TeacherId[] {
  const [key, words] = [teacherKey(id), looseWords(id)];
  const distanceTo = (other: TeacherId) => {
    const others = looseWords(other);
    if (words.length > 0 && words.every((word) => others.includes(word))) return words.length < others.length ? 0.5 : 0;
    return leven(key, teacherKey(other));
  };
  return unique(known)
    .map((other) => ({ other, distance: distanceTo(other) }))
    .filter(({ distance }) => distance <= (key.length > 5 ? 2 : 1))
    .sort((a, b) => a.distance - b.distance || compareText(a.other, b.other))
    .slice(0, NEAR_MATCHES)
    .map(({ other }) => other);
}

/** The known spelling of an id that someone typed. Rejects an unknown one with `problem` and the near matches. */
export function requireTeacher(id: TeacherId, known: readonly TeacherId[], problem: string): TeacherId {
  const key = teacherKey(id);
  const found = known.find((other) => teacherKey(other) === key);
  if (found !== undefined) return found;
  const near = nearTeachers(id, known);
  throw new Rejection(near.length > 0 ? `${problem} Near matches: ${quoted(near)}.` : problem);
}
