import { describe, expect, test } from 'vitest';
import { evolve } from '../../../../shared/learning/estimators/optimizers/genetic.ts';
import {
  convergenceFactor,
  greyWolves,
  hybridSwarm,
  particleSwarm,
} from '../../../../shared/learning/estimators/optimizers/swarm.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { largestGap } from '../../../support/learning.ts';

const GOAL = [0.3, 0.7, 0.1, 0.55, 0.9];
const bowl = (point) => sum(GOAL.map((value, j) => (point[j] - value) ** 2));
const evolution = { genes: 5, bits: 8, population: 30, generations: 150, crossover: 0.8, mutation: 0.03 };

describe.each([
  ['the particle swarm', particleSwarm],
  ['the hybrid swarm', (problem) => hybridSwarm(problem, false)],
  ['the hybrid swarm as printed', (problem) => hybridSwarm(problem, true)],
  ['the wolf pack', greyWolves],
  ['the genetic algorithm', ({ errorOf, random }) => evolve(evolution, errorOf, random).genes],
])('%s', (_, minimize) => {
  const search = (errorOf, seed = 0) =>
    minimize({ size: 5, population: 30, iterations: 150, errorOf, random: new Random(seed) });

  test('comes closer to the bottom of a bowl than as many blind guesses would', () => {
    // The chance that one of 4,500 uniform points in the unit cube lies this close is under 4%.
    for (const seed of [0, 1, 2]) expect(Math.sqrt(bowl(search(bowl, seed)))).toBeLessThan(0.068);
  });

  test('returns the best point that it saw, and never leaves its bounds', () => {
    const seen = [];
    const found = search((point) => {
      seen.push([...point]);
      return bowl(point);
    });
    expect(bowl(found)).toBe(Math.min(...seen.map(bowl)));
    expect(seen.flat().every((value) => Math.abs(value) <= 1)).toBe(true);
  });

  test('repeats itself under the same seed only', () => {
    expect(search(bowl)).toEqual(search(bowl));
    expect(largestGap(search(bowl), search(bowl, 1))).toBeGreaterThan(0);
  });

  test('passes over points whose error is not a number', () => {
    const found = search((point) => (point[0] > 0.4 || point[1] < 0.3 ? Number.NaN : bowl(point)));
    expect(bowl(found)).toBeLessThan(0.05);
  });
});

test('the genetic algorithm evaluates no genome twice', () => {
  const seen = [];
  evolve({ ...evolution, genes: 2, bits: 3 }, (genes) => seen.push(genes.join()), new Random(0));
  expect(new Set(seen).size).toBe(seen.length);
  expect(seen.length).toBeGreaterThan(30);
});

test('the convergence factor falls from 2 to 0', () => {
  // 4 · 0.5 · exp(−0.25⁶) / (1 + exp(−0.24)) = 1.11915
  expect(largestGap([0, 0.5, 1].map(convergenceFactor), [2, 1.11915, 0])).toBeLessThan(1e-5);
});
