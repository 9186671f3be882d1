import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bp } from '../../../../shared/learning/families/bp.ts';
import { gaBp } from '../../../../shared/learning/families/ga-bp.ts';
import { gwoBp } from '../../../../shared/learning/families/gwo-bp.ts';
import { hmipsoBp } from '../../../../shared/learning/families/hmipso-bp.ts';
import { psoBp } from '../../../../shared/learning/families/pso-bp.ts';
import { fromRows, rowOf } from '../../../../shared/numerics/matrix.ts';
import { argmax, mean, sum } from '../../../../shared/numerics/stats.ts';
import { contextOf, fitted, generated, rmse } from '../../../support/learning.ts';

const saddle = ([a, b]) => 8 * (a - 0.5) * (b - 0.5);
const curved = (seed) => generated({ rows: 400, inputs: 2, seed }, saddle);
const errorOn = ({ x, y }, family, state) => rmse(family.predict(state, x).data, y);

describe.each([bp, psoBp, gaBp, gwoBp, hmipsoBp])('$name', (family) => {
  test('learns a saddle, on which a line errs by 0.67', () => {
    expect(errorOn(curved(1), family, fitted(family, curved(0), { alpha: 0.1, iterations: 10 }))).toBeLessThan(0.06);
  });

  test('learns grades that follow an exclusive or', () => {
    const [train, check] = [0, 1].map((seed) =>
      generated({ rows: 400, inputs: 2, classes: 2, seed }, (row) => saddle(row) > 0),
    );
    const probabilities = family.predict(fitted(family, train, { alpha: 0.1, iterations: 10, nets: 2 }), check.x);
    expect(mean(check.y.map((grade, i) => argmax(rowOf(probabilities, i)) === grade))).toBeGreaterThan(0.94);
  });
});

test.each([psoBp, gaBp, gwoBp, hmipsoBp])('$name fits a slope before any back-propagation', (family) => {
  const slope = generated({ rows: 100, inputs: 2 }, ([a, b]) => 2 * (a - b));
  // Predicting 0 errs by 0.82.
  expect(errorOn(slope, family, fitted(family, slope, { rate: 1e-6, epochs: 1 }))).toBeLessThan(0.2);
});

test('a rate that is far too high gives predictions that are not finite', () => {
  const state = fitted(bp, curved(0), { optimizer: 'momentum', activation: 'relu', rate: 100, epochs: 100_000 });
  expect(Number.isFinite(sum(bp.predict(state, curved(1).x).data))).toBe(false);
});

test('a long fit stops when its time is up', () => {
  let calls = 0;
  const checkTime = () => expect(calls++, 'out of time').toBeLessThan(2);
  expect(() => bp.fit(curved(0), [{ ...bp.defaults, epochs: 100_000 }], { ...contextOf(), checkTime })).toThrow(
    'out of time',
  );
});

test.each([0, 3])('with %i grades, a monotone network never falls, even where the ratings do', async (classes) => {
  const examples = generated({ rows: 200, inputs: 2, classes }, ([a, b]) => Math.floor(1.5 * (a + 1 - b)));
  const state = fitted(bp, examples, { hidden2: 4, nets: 2, weights: 'non-negative', activation: 'ramp' });
  const level = (row) => sum(bp.predict(state, fromRows([row])).data.map((value, k) => (classes ? k * value : value)));
  const unit = fc.double({ min: 0, max: 1, noNaN: true });
  const rises = (a, b, rise) =>
    Math.min(level([a + rise, b]), level([a, b + rise])) >= level([a, b]) - (classes && 1e-6);
  await fc.assert(fc.property(unit, unit, unit, rises), { seed: 1 });
  expect(level([1, 0.5]) - level([0, 0.5])).toBeGreaterThan(0.8);
});
