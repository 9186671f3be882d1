import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { peerGroupOf, peerGroups, safeAverage } from '../../../../shared/analysis/feedback/peers.ts';
import { pooledAnswers } from '../../../../shared/analysis/feedback/pooling.ts';

let made = 0;
const peers = (department, values) =>
  values.map((mean) => ({
    teacher: `T${++made}`,
    department,
    answers: [mean === null ? null : { mean, responses: null }],
  }));
const seen = (all, department, scale = { min: 1, max: 5 }) => {
  const { kind, averages } = peerGroupOf(
    peerGroups(all, [{ scale }], ({ answers }, q) => answers[q]),
    department,
  );
  return [kind, averages[0]];
};
const LARGE = peers('large', [3, 3.5, 4, 4, 4.5, 4.76]);

describe('what a teacher sees of others', () => {
  it('is the rounded average of a department of six or more', () => {
    expect(seen([...LARGE, ...peers('pair', [1, 2])], 'large')).toEqual(['department', 4]);
  });

  it('is the average of all the small departments, where they make a group', () => {
    const all = [...LARGE, ...peers('a', [1, 2, 3]), ...peers('b', [2, 2]), ...peers('', [5])];
    expect(seen(all, 'b')).toEqual(['small-departments', 2.5]);
  });

  it('owes nothing to the one colleague in a department of two', () => {
    expect(seen([...LARGE, ...peers('pair', [1, 2])], 'pair')).toEqual(['large-departments', 4]);
  });

  it.each([
    ['too few teachers', [1, 2, 3, 4, 5]],
    ['too few who have a value', [1, 2, 3, 4, 5, null]],
    ['everyone alike', [5, 5, 5, 5, 5, 5, 5]],
    ['all alike but the reader', [0, 0, 0, 0, 0, 0, 7]],
    ['all alike but the reader and one other', [...Array(40).fill(1), 2, 5]],
  ])('is nothing with %s', (_, values) => {
    expect(seen(peers('', values), '')).toEqual(['everyone', null]);
  });

  it('cannot tell two colleagues of a group apart, even with every page and no rounding', async () => {
    const teacher = fc.record({ department: fc.constantFrom('a', 'a', 'b', 'c', ''), value: fc.nat(1e6) });
    const staff = fc.uniqueArray(teacher, { minLength: 1, maxLength: 25, selector: ({ value }) => value });
    const pagesOf = (teachers) => {
      const all = teachers.flatMap(({ department, value }) => peers(department, [value]));
      return ['a', 'b', 'c', ''].map((department) => seen(all, department, { min: 0, max: 0.04 })).join();
    };
    await fc.assert(
      fc.property(staff, (teachers) => {
        const [target] = teachers;
        const shifted = (partner) =>
          teachers.map((own) => ({
            ...own,
            value: own.value + 0.25 * (Number(own === target) - Number(own === partner)),
          }));
        // Either the target moves no figure, or any of five others could hide the move.
        const covers = teachers.slice(1).filter((partner) => pagesOf(shifted(partner)) === pagesOf(teachers));
        expect(pagesOf(shifted(null)) === pagesOf(teachers) || covers.length >= 5).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it('averages a count only if six teachers have any', () => {
  expect(safeAverage([0, 0, 0, 1, 2, 3, 4, 5], null)).toBeNull();
  expect(safeAverage([0, 0, 100, 200, 300, 400, 500, 687], null)).toBe(270);
});

it('pools two classes into what their students’ answers give together', () => {
  // statistics.mean and statistics.stdev of [1, 2, 3, 4, 4, 5, 5], in Python.
  const first = {
    mean: 2,
    responses: 3,
    spread: 1,
    counts: [1, 1, 2, 1, 3, 1],
  };
  const second = {
    mean: 4.5,
    responses: 4,
    spread: Math.sqrt(1 / 3),
    counts: [4, 2, 5, 2],
  };
  expect(pooledAnswers([{ answers: [first] }, { answers: [second] }], 0)).toEqual({
    mean: expect.closeTo(3.428571, 5),
    responses: 7,
    spread: expect.closeTo(1.511858, 5),
    counts: [...first.counts, ...second.counts],
  });
});
