/** When a programme's terms close. A term is on the calendar once, or every year. */

export interface CalendarTerm {
  /** A yearly term's name has a placeholder for the year in which it closes, as in `{year-1}-Fall`. */
  term: string;
  /** Local time: 2027-01-31T18:00, or 01-31T18:00 for every year. */
  closes: string;
}

export interface Calendar {
  timeZone: string;
  terms: CalendarTerm[];
}

/** {year} has four digits and {yy} two. Either may add or take away a year or two, as in {year-1}. */
const YEAR_PLACEHOLDER = /\{(year|yy)([-+][12])?\}/g;
/** Two-digit years repeat after a century, so yearly terms are dated within one. */
const YEARS = Array.from({ length: 100 }, (_, i) => 1990 + i);

export const isYearly = ({ closes }: CalendarTerm) => /^\d\d-/.test(closes);

export const followsYear = (name: string) => name.search(YEAR_PLACEHOLDER) >= 0;

/** The name of the yearly term that closes in `year`. */
export function nameInYear(name: string, year: number): string {
  return name.replace(YEAR_PLACEHOLDER, (_, kind, offset = 0) =>
    String(year + Number(offset)).slice(kind === 'yy' ? 2 : 0),
  );
}

export function termInYear({ term, closes }: CalendarTerm, year: number): CalendarTerm {
  return { term: nameInYear(term, year), closes: `${year}-${closes}` };
}

/** Each yearly term in each year, then the terms with dates of their own, which take the place of any namesake. */
export function datedTerms({ terms }: Calendar): CalendarTerm[] {
  const yearly = terms.filter(isYearly).flatMap((entry) => YEARS.map((year) => termInYear(entry, year)));
  return [...yearly, ...terms.filter((entry) => !isYearly(entry))];
}

/** What the clocks of a time zone show at an instant, as 2027-01-31T18:00:00. */
export function localTime(instant: Date, timeZone: string): string {
  // Swedish dates are ISO dates.
  return instant.toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');
}

/** False for a local time that the clocks skip when they go forward. */
export function occursIn(timeZone: string, time: string): boolean {
  const DAY_MS = 86_400_000;
  const asUtc = (local: string) => Date.parse(`${local}Z`);
  const offsetAt = (instant: number) => asUtc(localTime(new Date(instant), timeZone)) - instant;
  const offsets = [-DAY_MS, DAY_MS].map((shift) => offsetAt(asUtc(time) + shift));
  return offsets.some((offset) => offsetAt(asUtc(time) - offset) === offset);
}
