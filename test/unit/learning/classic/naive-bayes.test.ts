import { expect, test } from 'vitest';
import { naiveBayes } from '../../../../shared/learning/families/naive-bayes.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { examplesOf, fitOne } from '../../../support/survey.ts';

const density = (value, centre, deviation) => Math.exp(-0.5 * ((value - centre) / deviation) ** 2) / deviation;

test('a grade is as likely as its count times its normal density on each input', () => {
  const rows = [
    [0, 0.2],
    [0.4, 0.8],
    [0.4, 0.5],
    [1, 0.7],
    [0.4, 0.7],
    [1, 0.5],
  ];
  const state = fitOne(naiveBayes, examplesOf(rows, [0, 0, 2, 2, 2, 2], 3), { smoothing: 1e-9 });
  const low = 2 * density(0.3, 0.2, 0.2) * density(0.55, 0.5, 0.3);
  const high = 4 * density(0.3, 0.7, 0.3) * density(0.55, 0.6, 0.1);
  const { data } = naiveBayes.predict(state, fromRows([[0.3, 0.55]]));
  expect(data[0]).toBeCloseTo(low / (low + high), 7);
  expect(data[1]).toBe(0);
  expect(data[2]).toBeCloseTo(high / (low + high), 7);
});

test('smoothing gives a spread to a grade whose rows are all alike', () => {
  const state = fitOne(naiveBayes, examplesOf([[0], [1]], [0, 1], 2), { smoothing: 1 });
  const [near, far] = [density(0.25, 0, 0.5), density(0.25, 1, 0.5)];
  expect(naiveBayes.predict(state, fromRows([[0.25]])).data[0]).toBeCloseTo(near / (near + far), 10);
});
