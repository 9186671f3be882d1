/** Patterns such as "{teacher}-{term}", which take a file's name or a header apart. A * stands for any text. */
import { tidy } from '../common/names.ts';

export const FILE_NAME_FIELDS = ['teacher', 'course', 'section', 'department', 'year', 'term'];

const PART = /(\{\w+\}|\*)/;
const YEAR = '(?:19|20)\\d\\d';
const SEASON = '(?:spring|summer|fall|autumn|winter|wise|sose|fa|sp|su|wi|ws|ss|hs|fs|[fsw])';
/** What these fields usually look like. It settles where they start if the other fields hold the separator too. */
const USUAL_FORMS = new Map([
  ['year', YEAR],
  ['term', `(?:${SEASON}[-_ ]?)?${YEAR}.*?|${SEASON}[-_ ]?\\d\\d`],
]);

export function fieldsOfPattern(pattern: string): string[] {
  return [...pattern.matchAll(/\{(\w+)\}/g)].map(([, field]) => field);
}

function expression(pattern: string, formOf: (field: string) => string | undefined): RegExp {
  const parts = tidy(pattern)
    .split(PART)
    .map((part, i) => {
      if (i % 2 === 0) return RegExp.escape(part);
      return part === '*' ? '.*?' : `(${formOf(part.slice(1, -1)) ?? '.+?'})`;
    });
  return new RegExp(`^${parts.join('')}$`, 'iu');
}

/** The text of each of the pattern's fields, or undefined if `text` does not fit it. */
export function matchPattern(pattern: string, text: string): Record<string, string | undefined> | undefined {
  const match =
    expression(pattern, (field) => USUAL_FORMS.get(field)).exec(tidy(text)) ??
    expression(pattern, (field) => (field === 'year' ? YEAR : undefined)).exec(tidy(text));
  return match
    ? Object.fromEntries(fieldsOfPattern(pattern).map((field, i) => [field, match[i + 1].trim()]))
    : undefined;
}
