/** How to recognise the person being erased, in a teacher cell and in free text. */
import { unique } from '../../domain/common/collections.ts';
import { tidy } from '../../domain/common/names.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import { teamMembers } from '../../domain/team.ts';
import { isAnswerWord, ownScales, wordKey } from '../vocabulary/answer-words.ts';

const MARK = '[erased]';

export interface Subject {
  /** What a teacher cell is without the person: the same text, the rest of their team, or null if it is theirs alone. */
  without(cell: TeacherId): TeacherId | null;
  /** The text with a mark wherever it names the person. */
  redact(text: string): string;
  mentions(text: string): boolean;
  /** Whether this is the id of the person or of anyone else. */
  isTeacher(id: TeacherId): boolean;
}

interface Surroundings {
  /** Everyone else's ids and names. */
  others?: readonly string[];
  /** The programme's own answer and grade words. */
  words?: string[][];
}

const START = '(?<![\\p{L}\\p{N}])';
const END = '(?![\\p{L}\\p{N}])';
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai} ]{2,}$/u;

/** Any spacing and either apostrophe will do, and so will the _ or . of a file's name. */
const literal = (name: string) =>
  name
    .split(' ')
    .map((word) => word.split(/['‘’]/).map(RegExp.escape).join("['‘’]"))
    .join('[\\s_.-]+');

/** Where even an id such as 7 or Good is a teacher's: in quotes, after a title, or at the start of a file's name. */
function unmistakable(name: string): string {
  const id = literal(name);
  return [
    `(?<=")${id}(?=")`,
    `(?<=\\b(?:teacher|instructor|professor|prof|dr|mrs?|ms)(?:\\.? |=))${id}${END}`,
    `(?<![^\\s/"])${id}(?=(?:[-_][^\\s/]*)?\\.(?:csv|tsv|txt|xlsx)\\b)`,
  ].join('|');
}

/** A name that is also an answer, a grade or a small number counts only where it is unmistakable. */
function patternOf(name: string, words: string[][]): string {
  if (UNSPACED_SCRIPT.test(name) && !isAnswerWord(wordKey(name), ownScales(words))) return literal(name);
  if (/^\d{5,}$/.test(name)) return `${START}(?<!\\d[.,])${name}${END}(?![.,]\\d)`;
  const isCommon = /^(\P{L}*|\p{L}{1,2})$/u.test(name) && !/^\d[\d -]{5,}$/.test(name);
  if (isCommon || isAnswerWord(wordKey(name), ownScales(words))) return unmistakable(name);
  return START + literal(name) + END;
}

/** `names` are the person's id, and any name or email that is theirs alone. */
export function subjectOf(names: readonly string[], { others = [], words = [] }: Surroundings = {}): Subject {
  const spellings = unique(names.map(tidy)).sort((a, b) => b.length - a.length);
  const own = new Set(spellings.map(teacherKey));
  const everyone = new Set([...own, ...others.flatMap((other) => teamMembers(other)).map(teacherKey)]);
  const isTeacher = (id: TeacherId) => everyone.has(teacherKey(id));
  const pattern = spellings.map((name) => patternOf(name, words)).join('|');
  const named = new RegExp(pattern, 'iu');
  // Erasing Lee must leave Ann Lee, so the longer names that hold this one are matched first and kept.
  const longer = unique(others.map(tidy)).filter(
    (other) => named.test(other) && !teamMembers(other, isTeacher).some((member) => own.has(teacherKey(member))),
  );
  const spared = longer.map((other) => START + literal(other) + END).join('|') || '(?!)';
  const anywhere = new RegExp(`(${spared})|${pattern}`, 'giu');
  // Young or Long in small letters is an ordinary word, unless the id is written so.
  const ordinary = new Set(spellings.filter((name) => /^\p{Lu}\p{L}+$/u.test(name)).map((name) => name.toLowerCase()));

  function redact(text: string): string {
    const composed = text.normalize();
    if (!named.test(composed)) return text;
    const redacted = composed.replace(anywhere, (match: string, other: string | undefined, at: number) => {
      const isFileName = /^\S*\.(csv|tsv|txt|xlsx)\b/i.test(composed.slice(at));
      return other !== undefined || (ordinary.has(match) && !isFileName) ? match : MARK;
    });
    return redacted === composed ? text : redacted;
  }

  return {
    redact,
    mentions: (text) => redact(text) !== text,
    isTeacher,
    without(cell) {
      if (own.has(teacherKey(cell))) return null;
      const members = teamMembers(cell, isTeacher);
      const rest = members.filter((member) => !own.has(teacherKey(member)));
      if (rest.length === members.length) return cell;
      // The semicolon keeps a former team's row apart from a row that its last member has alone.
      return rest.length === 0 ? null : rest.length === 1 ? `${rest[0]};` : rest.join('; ');
    },
  };
}
