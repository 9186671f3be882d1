import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { percentiles } from '../../../../shared/analysis/fairness/percentiles.ts';
import { peerComparisons } from '../../../../shared/analysis/feedback/peers.ts';

const peers = (department, values) => values.map((value) => ({ department, values: Float64Array.of(value) }));
const seen = (all, department, unit = 0.1) => {
  const { group, averages } = peerComparisons(all, [unit])(department);
  return [group, averages[0]];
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
    ['too few who have a value', [1, 2, 3, 4, 5, Number.NaN]],
    ['everyone alike', [5, 5, 5, 5, 5, 5, 5]],
    ['all alike but the reader', [0, 0, 0, 0, 0, 0, 7]],
  ])('is nothing with %s', (_, values) => {
    expect(seen(peers('', values), '')).toEqual(['everyone', Number.NaN]);
  });

  it('cannot tell two colleagues of a group apart, even with every page and no rounding', async () => {
    const teacher = fc.record({ department: fc.constantFrom('a', 'a', 'b', 'c', ''), value: fc.nat(1e6) });
    const staff = fc.uniqueArray(teacher, { minLength: 1, maxLength: 25, selector: ({ value }) => value });
    const pagesOf = (teachers) => {
      const all = teachers.flatMap(({ department, value }) => peers(department, [value]));
      return ['a', 'b', 'c', ''].map((department) => seen(all, department, 1e-3)).join();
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

describe('percentiles', () => {
  const rows = (term, department, scores) =>
    scores.map((score, k) => ({ teacher: `${department}${k}`, term, department, score }));

  it('count half of the ties, within the term, and skip withheld scores and small departments', () => {
    const scores = [
      ...rows('1', 'a', [1, 2, 2, 3, 4, 5, null]),
      ...rows('1', 'b', [0, 0, 6, 6]),
      ...rows('2', 'a', [9]),
    ];
    expect(percentiles(scores)).toEqual({
      department: [8, 33, 33, 58, 75, 92, null, null, null, null, null, null],
      institution: [25, 40, 40, 55, 65, 75, null, 10, 10, 90, 90, null],
    });
  });
});
