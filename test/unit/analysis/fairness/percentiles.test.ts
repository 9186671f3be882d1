import { describe, expect, it } from 'vitest';
import { percentiles } from '../../../../shared/analysis/fairness/percentiles.ts';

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
