import { expect, it } from 'vitest';
import { kolmogorovDistance, measureDrift } from '../../../../shared/analysis/drift/drift.ts';
import { Random } from '../../../../shared/numerics/random.ts';

function twoTerms(seed, shift) {
  const random = new Random(seed);
  const indicators = Array.from({ length: 10 }, (_, j) => ({ name: `q${j}` }));
  const evaluations = Array.from({ length: 300 }, (_, i) => ({
    term: i < 200 ? 'T1' : 'T2',
    values: indicators.map((_, j) => random.normal() + (i >= 200 && j === 3 ? shift : 0)),
  }));
  return { indicators, evaluations };
}

const drifted = (seed, shift) =>
  measureDrift(twoTerms(seed, shift), 'T2').indicators.flatMap(({ name, drifted }) => (drifted ? name : []));

it('the distance is the largest gap between distribution functions, with ties counted together', () => {
  // At 2, the first sample has reached 3/4 and the second 1/3.
  expect(kolmogorovDistance(Float64Array.of(1, 2, 2, 5), Float64Array.of(2, 3, 4))).toBeCloseTo(3 / 4 - 1 / 3, 12);
});

it('a shift of one standard deviation is found in its indicator alone', () => {
  expect(drifted(1, 1)).toEqual(['q3']);
});

it('terms from one distribution raise at most 3 false alarms in 100', () => {
  const alarms = Array.from({ length: 100 }, (_, seed) => drifted(seed, 0)).filter((names) => names.length > 0);
  expect(alarms.length).toBeLessThanOrEqual(3);
});
