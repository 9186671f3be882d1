import { describe, expect, it } from 'vitest';
import { nameInYear, occursIn } from '../../../shared/domain/calendar.ts';
import { inTimeOrder, isOrderKnown } from '../../../shared/domain/term.ts';
import { readProgramme } from '../../../shared/intake/programme/read-programme.ts';

const calendarOf = (terms, timeZone = 'UTC') =>
  readProgramme({ name: 'p.yaml', bytes: Buffer.from(JSON.stringify({ calendar: { timeZone, terms } })) }).calendar;

describe('a yearly term', () => {
  it.each([
    ['{year}-Winter', '2100-Winter'],
    ['{year-1}-Fall', '2099-Fall'],
    ['{year-1}/{yy} S2', '2099/00 S2'],
    ['AY{yy+1}', 'AY01'],
  ])('named %s that closes in 2100 is %s', (name, expected) => {
    expect(nameInYear(name, 2100)).toBe(expected);
  });

  it('has its place in time in every year, unless it has a date of its own', () => {
    const calendar = calendarOf([
      { term: 'Long {year-1}', closes: '01-20 18:00' },
      { term: 'Short {year}', closes: '06-30T18:00' },
      { term: 'Short 2031', closes: '2032-02-01T18:00' },
    ]);
    const terms = ['short 2030', 'Long 2030', 'Long 2031', 'Short 2031', 'Short 2032'];
    expect(inTimeOrder(terms.toSorted(), { calendar })).toEqual(terms);
    expect([isOrderKnown(terms, { calendar }), isOrderKnown(terms, {})]).toEqual([true, false]);
  });

  it.each([
    [['Fall'], '01-15T18:00', 'its name needs {year}'],
    [['{Year}-Fall'], '01-15T18:00', 'unknown placeholder'],
    [['{year}-Fall'], '2027-01-15T18:00', 'its closing time takes none'],
    [['{year}-Fall'], '02-29T18:00', 'must be a local date and time'],
    [['{year}-Fall', 'fall {year-1}'], '01-15T18:00', 'twice'],
  ])('named %s that closes at %s is refused', (names, closes, message) => {
    expect(() => calendarOf(names.map((term) => ({ term, closes })))).toThrow(message);
  });
});

it('a time zone takes its official spelling', () => {
  expect(calendarOf([], 'america/toronto').timeZone).toBe('America/Toronto');
});

it('the hour that daylight saving skips does not occur, and the hour that it repeats does', () => {
  const times = ['2027-03-14T01:59', '2027-03-14T02:30', '2027-03-14T03:00', '2027-11-07T01:30'];
  expect(times.map((time) => occursIn('America/Toronto', time))).toEqual([true, false, true, true]);
});
