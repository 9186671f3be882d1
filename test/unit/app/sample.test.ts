import { expect, it } from 'vitest';
import { withinLimit } from '../../../shared/app/acceptance/sample.ts';

const termOf = (rows, isRated) => ({
  indicators: Array(100).fill({}),
  evaluations: Array.from({ length: rows }, (_, row) => ({ row, rating: isRated(row) ? 3 : null })),
});
const counts = ({ evaluations }) => [evaluations.filter(({ rating }) => rating).length, evaluations.length];

it('leaves five million values whole', () => {
  const terms = [termOf(50_000, () => true)];
  expect(withinLimit(terms)).toBe(terms);
});

it.each([
  ['keeps every one of a few ratings', (row) => row % 1000 === 7, [200, 50_000]],
  ['leaves room for unrated rows beside many', (row) => row % 2 === 0, [50_000, 52_000]],
])('of twenty million, %s', (_, isRated, expected) => {
  const [sample] = withinLimit([termOf(200_000, isRated)]);
  expect(counts(sample)).toEqual(expected);
  expect(sample.evaluations.at(-1).row).toBeGreaterThan(199_900);
});
