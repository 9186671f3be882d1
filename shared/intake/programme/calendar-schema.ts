import * as z from 'zod';
import { type CalendarTerm, followsYear, isYearly, nameInYear } from '../../domain/calendar.ts';
import { termKey } from '../../domain/term.ts';
import { distinct, succeeds, text } from './fields.ts';

/** Not a leap year, since a yearly date must come every year. */
const COMMON_YEAR = 2027;

const officialName = (timeZone: string) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;

/** Scheduler knows a zone only in its official spelling, while Intl takes any case. */
const timeZone = text
  .refine(
    (zone) => /^[a-z]/i.test(zone) && succeeds(() => officialName(zone)),
    'must be an IANA time zone, such as Europe/Zurich',
  )
  .transform(officialName);

const isLocalTime = (time: string) =>
  !time.endsWith('Z') && z.iso.datetime({ local: true, precision: -1 }).safeParse(time).success;

const closes = text
  .transform((typed) => typed.replace(' ', 'T').replace(/(T\d\d:\d\d):00$/, '$1'))
  .refine(
    (time) => isLocalTime(time) || isLocalTime(`${COMMON_YEAR}-${time}`),
    'must be a local date and time without a Z, such as 2027-01-31T18:00, or 01-31T18:00 for every year',
  );

function problemWithName(entry: CalendarTerm): string | undefined {
  const placeholders = '{year}, {year-1} or {yy}';
  if (!isYearly(entry)) {
    return followsYear(entry.term) ? 'follows the year, so its closing time takes none: write 01-31T18:00' : undefined;
  }
  if (/[{}]/.test(nameInYear(entry.term, COMMON_YEAR))) return `has an unknown placeholder: use ${placeholders}`;
  return followsYear(entry.term) ? undefined : `closes every year, so its name needs ${placeholders}`;
}

const term = z.strictObject({ term: text, closes }).superRefine((entry, context) => {
  const message = problemWithName(entry);
  if (message) context.addIssue({ code: 'custom', path: ['term'], message });
});

/** `{year}-Fall` and `Fall {year-1}` are the same term, a year apart. */
const identity = (name: string) =>
  followsYear(name) ? `yearly ${termKey(nameInYear(name, COMMON_YEAR)).replace(/^\d{4}/, '')}` : termKey(name);

export const calendar = z.strictObject({
  timeZone,
  terms: z.array(term).superRefine(distinct(({ term }) => term, identity)),
});
