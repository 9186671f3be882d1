import { expect, test } from 'vitest';
import { anfis } from '../../../../shared/learning/families/anfis.ts';
import { nfis } from '../../../../shared/learning/families/nfis.ts';
import { contextOf, fitted, generated, rmse } from '../../../support/learning.ts';

/** A step that is off the centre of the grid, so that the premises have something to learn. */
const step = ([a, b]) => Math.tanh(12 * (a - 0.25)) + b;
const [train, check] = [0, 1].map((seed) => generated({ rows: 203, inputs: 2, seed }, step));
const errorOf = (family, settings, examples = train) =>
  rmse(family.predict(fitted(family, examples, { alpha: 1e-4, ...settings }), check.x).data, check.y);

test.each(['gaussian', 'triangular', 'trapezoidal'])('learning %s premises halves the error of fixed ones', (shape) => {
  expect(errorOf(anfis, { shape, rate: 0.05, epochs: 100 })).toBeLessThan(errorOf(nfis, { shape }) / 2);
});

test("the paper's 216 trials are 36 training runs", () => {
  const grid = anfis.grid({ rows: 1000, inputs: 5, classes: 0 }, 'paper');
  expect([grid.length, Map.groupBy(grid, anfis.chain).size]).toEqual([216, 36]);
});

test.each([1200, 64])('with a sample of %i, each model of a chain is the one that it would be alone', (sample) => {
  const limits = [{ epochs: 40, tolerance: 0 }, { epochs: 0 }, { epochs: 40, tolerance: 0.5 }, { epochs: 5 }];
  const chain = limits.map((limit) => ({ ...anfis.defaults, sample, ...limit }));
  const states = anfis.fit(train, chain, contextOf());
  expect(states).toEqual(chain.map((settings) => fitted(anfis, train, settings)));
  expect(new Set(states.map(({ premises }) => premises.data.join())).size).toBe(4);
});

test('with too many inputs to partition, it partitions those that the rating follows', () => {
  const wide = generated({ rows: 200, inputs: 12 }, (row) => row[3] - row[10] ** 2);
  expect(fitted(nfis, wide, { premises: 2 }).grid.axes.map(({ input }) => input)).toEqual([3, 10]);
});

test('half a billion rules on 29 inputs learn an interaction, and the strongest can be listed', () => {
  const product = ([a, b]) => 8 * (a - 0.5) * (b - 0.5);
  const [wide, other] = [0, 1].map((seed) => generated({ rows: 400, inputs: 29, seed }, product));
  const state = fitted(anfis, wide, { premises: 29, overlap: 2, epochs: 10, rate: 0.1, alpha: 0.1 });
  // A line errs by 0.67.
  expect(rmse(anfis.predict(state, other.x).data, other.y)).toBeLessThan(0.3);
  expect(anfis.rules(state, wide.x, 3).map(({ premises }) => premises.length)).toEqual([29, 29, 29]);
});

test('premises learned on a sample, with consequents on landmarks, still fit many rows', () => {
  const many = generated({ rows: 3000, inputs: 2 }, step);
  expect(errorOf(anfis, { functions: 7, landmarks: 64, sample: 200, epochs: 5 }, many)).toBeLessThan(0.02);
});

test('triangular rules on a plane peak at its corners, and conclude its values there', () => {
  const plane = generated({ rows: 2000, inputs: 2 }, ([a, b]) => 2 * a - b);
  const rules = nfis.rules(fitted(nfis, plane, { shape: 'triangular', alpha: 1e-6 }), plane.x, 10);
  expect(rules.map(({ premises }) => premises.map(({ peak }) => peak).join()).sort()).toEqual([
    '0,0',
    '0,1',
    '1,0',
    '1,1',
  ]);
  for (const { strength, premises, conclusion } of rules) {
    const [a, b] = premises;
    expect(strength).toBeCloseTo(0.25, 1);
    expect(conclusion[0]).toBeCloseTo(2 * a.peak - b.peak, 1);
    expect(a.samples[10]).toBeCloseTo(a.peak ? 0.25 : 0.75, 9);
  }
});
