/** What a term's name says about when it was. */
import { wordsOf } from './common/names.ts';

/** Each season's words, at the month in which it is taken to start. */
const SEASONS: [month: number, words: RegExp][] = [
  [1, /^(winter|wint?|wi|w|hiver|invierno)$|冬/],
  [2.5, /^(spring|spr|sp|s|vt|fs|vår|frühling|frühjahr|printemps|primavera|lent|hilary)$|春/],
  [5.5, /^(summer|summ?|su|ss|sose|sommer(semester)?|été|verano|easter|trinity)$|夏/],
  [9, /^(fall|autumn|aut|fa|au|f|ht|hs|höst|herbst(semester)?|automne|otoño|michaelmas)$|秋/],
  // A German winter semester starts in October.
  [10, /^(ws|wise|wintersemester)$/],
];
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** An academic year such as 2025/26 has its months from this one on in its first calendar year. */
const FIRST_ACADEMIC_MONTH = 8;

const ACADEMIC_YEAR = /(?<!\d)((?:19|20)?\d\d)\s*[-–/_]\s*((?:19|20)?\d\d)(?!\d)/g;
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
const SHORT_YEAR = /(?<!\d)\d\d(?!\d)/;
/** A student system's code, such as 20081 or 202410. */
const YEAR_CODE = /^((?:19|20)\d\d)(\d{1,2})$/;
/** A numbered summer session, such as S124. */
const SUMMER_SESSION = /^s([1-3])(\d\d)$/;

export interface TermName {
  year: number | null;
  month: number | null;
  /** The words and numbers that are left, such as a semester's number. */
  rest: string[];
}

function monthOf(word: string): number | undefined {
  const month = word.length < 3 ? -1 : MONTHS.findIndex((name) => name.startsWith(word));
  return month >= 0 ? month + 1 : SEASONS.find(([, words]) => words.test(word))?.[0];
}

const fullYear = (digits: string) => (digits.length === 4 ? 0 : Number(digits) < 70 ? 2000 : 1900) + Number(digits);

function yearIn(text: string, month: number | null): { year: number; written: string } | undefined {
  for (const [written, first, second] of text.matchAll(ACADEMIC_YEAR)) {
    // Without a season, 2011-12 may as well be December, and 10-11 anything.
    const isPlain = month !== null || (first.length === 4 && (second.length === 4 || written !== text));
    if (!isPlain || fullYear(second) !== fullYear(first) + 1) continue;
    return { year: fullYear(month !== null && month < FIRST_ACADEMIC_MONTH ? second : first), written };
  }
  const written = (YEAR.exec(text) ?? (month === null ? null : SHORT_YEAR.exec(text)))?.[0];
  return written === undefined ? undefined : { year: fullYear(written), written };
}

export function parseTermName(term: string): TermName {
  const text = term
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(YEAR_CODE, '$1 $2')
    .replace(SUMMER_SESSION, 'summer $1 $2');
  const season = wordsOf(text).find((word) => monthOf(word) !== undefined && !isSemesterMark(word, text));
  const month = (season && monthOf(season)) || null;
  const found = yearIn(text, month);
  if (!found && season && season.length < 3) return { year: null, month: null, rest: restOf(text) };
  const rest = restOf(found ? text.replace(found.written, ' ') : text).filter((word) => word !== season);
  return { year: found?.year ?? null, month, rest };
}

/** The S of "2025 S1" numbers a semester, and is no season. */
function isSemesterMark(word: string, text: string): boolean {
  return word.length === 1 && new RegExp(`${word}\\W?\\d(?!\\d)`).test(text);
}

function restOf(text: string): string[] {
  return wordsOf(text).map((word) => word.replace(/^0+(?=\d)/, ''));
}
