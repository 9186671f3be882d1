import { type Calendar, datedTerms } from './calendar.ts';
import { compareText, unique } from './common/collections.ts';
import { nameKey } from './common/names.ts';
import { parseTermName, type TermName } from './term-name.ts';

/** A semester's name, as the office spells it. Never sort these as text: use `inTimeOrder`. */
export type Term = string;

/** Equal for all spellings of one term, such as 2026-Fall, fall 2026 and FA26. */
export type TermKey = string & { readonly brand: 'TermKey' };

/** All of a programme that bears on the order of its terms. */
export interface TermOrder {
  calendar?: Calendar;
}

const isNumber = (word: string) => /^\d+$/.test(word);

export function termKey(term: Term): TermKey {
  const { year, month, rest } = parseTermName(term);
  return (year === null || month === null ? nameKey(term) : [year, month, ...rest].join(' ')) as TermKey;
}

export function sameTerm(a: Term, b: Term): boolean {
  return a === b || termKey(a) === termKey(b);
}

/** Text that sorts in time order: by year, then season, then the rest of the name with its numbers by value. */
function sortKey(term: Term): string {
  const { year, month, rest } = parseTermName(term);
  const words = rest.map((word) => (isNumber(word) ? word.padStart(12, '0') : word));
  return [year ?? '', String((month ?? 0) * 10).padStart(3, '0'), ...words].join(' ');
}

const closingTimesOf = new WeakMap<Calendar, Map<TermKey, string>>();

/** When the calendar closes a term, as text that sorts by time. */
function closingTimes({ calendar }: TermOrder): (term: Term) => string | undefined {
  if (!calendar) return () => undefined;
  const closes = closingTimesOf.getOrInsertComputed(
    calendar,
    () => new Map(datedTerms(calendar).map((entry) => [termKey(entry.term), entry.closes])),
  );
  return (term) => closes.get(termKey(term));
}

/** The distinct terms, oldest first. Terms on the programme's calendar go by their closing times. */
export function inTimeOrder(terms: Iterable<Term>, order: TermOrder): Term[] {
  const closingTime = closingTimes(order);
  const byName = unique(terms)
    .map((term) => ({ term, key: sortKey(term), closes: closingTime(term) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.term, b.term));
  const dated = byName.filter(({ closes }) => closes).sort((a, b) => compareText(a.closes ?? '', b.closes ?? ''));
  let next = 0;
  return byName.map(({ term, closes }) => (closes ? dated[next++].term : term));
}

export function latestTerm(terms: Iterable<Term>, order: TermOrder): Term | undefined {
  return inTimeOrder(terms, order).at(-1);
}

/** Whether the names differ only in their numbers, as T1 and T2 do. */
function areNumbered(names: TermName[]): boolean {
  return unique(names.map(({ rest }) => rest.map((word) => (isNumber(word) ? '#' : word)).join(' '))).length <= 1;
}

/** Whether the calendar or the names settle the order. If not, `inTimeOrder` is arbitrary, and no trend may be drawn. */
export function isOrderKnown(terms: Iterable<Term>, order: TermOrder): boolean {
  const distinct = unique(terms);
  if (distinct.length < 2 || distinct.every(closingTimes(order))) return true;
  const names = distinct.map(parseTermName);
  if (names.some(({ year }) => year === null)) {
    return names.every(({ year, month }) => year === null && month === names[0].month) && areNumbered(names);
  }
  return [...Map.groupBy(names, ({ year }) => year).values()].every((ofYear) => {
    const byMonth = Map.groupBy(ofYear, ({ month }) => month);
    const isNumberedSeason = (ofMonth: TermName[]) => areNumbered(ofMonth.filter(({ rest }) => rest.length > 0));
    return byMonth.has(null)
      ? byMonth.size === 1 && areNumbered(ofYear)
      : [...byMonth.values()].every(isNumberedSeason);
  });
}
