import { expect, it } from 'vitest';
import { withinLimit } from '../../../shared/app/acceptance/sample.ts';

const termOf = (rows, isRated) => ({
  indicators: Array(100).fill({}),
  evaluations: Array.from({ length: rows }, (_, row) => ({ row, teacher: `T${row}`, rating: isRated(row) ? 3 : null })),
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

it("keeps all of a teacher's sections or none", () => {
  const term = termOf(90_000, () => true);
  for (const evaluation of term.evaluations) evaluation.teacher = `T${Math.floor(evaluation.row / 3)}`;
  const teachers = Map.groupBy(withinLimit([term])[0].evaluations, ({ teacher }) => teacher);
  expect([...new Set([...teachers.values()].map(({ length }) => length))]).toEqual([3]);
  expect(teachers.size).toBeCloseTo(50_000 / 3, -1);
});
