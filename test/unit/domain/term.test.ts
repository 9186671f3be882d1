import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { inTimeOrder, isOrderKnown, sameTerm } from '../../../shared/domain/term.ts';

const ORDERED = [
  ['2024/25 Spring', '2025/26 Autumn', '2025/26 Winter', '2025/26 Spring', '2025/26 Summer', '2026/27 Autumn'],
  ['WI24', 'SP24', 'S124', 'S224', 'FA24', 'WI25', 'SP25'],
  ['Fall 99', 'Spring 00', 'Fall 2000', '2001-Winter'],
  ['SS 2024', 'WS 2024/25', 'SoSe 25', 'WiSe 25/26'],
  ['VT24', 'HT24', 'VT25'],
  ['2024-2025-1', '2024-2025-2', '2025-2026-1'],
  ['2024 S1', '2024 S2', '2025 S1'],
  ['Semester 2 2024', 'Semester 1 2025', 'Semester 2 2025'],
  ['20081', '20084', '20087', '20091'],
  ['2011-06', '2011-11', '2011-12', '2012-01'],
  ['March 2024', 'Oct 2024', 'Jan 2025'],
  ['2024年春', '2024年秋', '2025年春'],
  ['T1', 'T2', 'T9', 'T10'],
  ['S1', 'S2', 'S3'],
];

it.each(ORDERED)('puts %s, %s, … in time order, however they come', (...terms) => {
  expect(isOrderKnown(terms, {})).toBe(true);
  fc.assert(
    fc.property(fc.shuffledSubarray(terms, { minLength: terms.length }), (shuffled) => {
      expect(inTimeOrder(shuffled, {})).toEqual(terms);
    }),
    { seed: 1, numRuns: 20 },
  );
});

it.each([
  ['alpha', 'beta'],
  ['Spring', 'Fall'],
  ['undated', '2026-Fall'],
  ['2026 early', '2026 late'],
  ['2026', '2026-Fall'],
])('does not know whether %s comes before %s, unless a calendar says', (first, second) => {
  expect(isOrderKnown([first, second], {})).toBe(false);
  const terms = [
    { term: second, closes: '2026-01-01T00:00' },
    { term: first, closes: '2026-06-01T00:00' },
  ];
  const order = { calendar: { timeZone: 'UTC', terms } };
  expect(isOrderKnown([first, second], order)).toBe(true);
  expect(inTimeOrder([first, second], order)).toEqual([second, first]);
});

it('knows one term under its several spellings', () => {
  for (const spelling of ['2026-fall', 'Fall 2026', 'FA26', '2026/27 Autumn']) {
    expect(sameTerm('2026-Fall', spelling)).toBe(true);
  }
  for (const other of ['2025-Fall', '2026-Spring', '2026-Fall-2', '2026']) {
    expect(sameTerm('2026-Fall', other)).toBe(false);
  }
});
