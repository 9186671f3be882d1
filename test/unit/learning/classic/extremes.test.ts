import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { familyNamed } from '../../../../shared/learning/families/registry.ts';
import { range, rowOf } from '../../../../shared/numerics/matrix.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { fitOne, survey } from '../../../support/survey.ts';

const TREES = { depth: [1, 12], leaf: [0, 1e6], inputs: [0.001, 1], cuts: ['best', 'random'], bins: [2, 256] };
const SOLVER = { epsilon: [0, 10], tolerance: [1e-5, 1], folds: [1, 10], rows: [10, 100_000] };

/** The ends of what a programme's grid may ask for, apart from those that only take long. */
const EXTREMES = {
  'decision-tree': { depth: [1, 64], leaf: [0, 1e6] },
  'random-forest': { ...TREES, trees: [1, 9], sample: [0.001, 1], bootstrap: ['yes', 'no'] },
  boosting: {
    ...TREES,
    rounds: [1, 60],
    rate: [1e-4, 1],
    lambda: [0, 1e6],
    sample: [0.001, 0.5, 1],
    monotone: ['yes', 'no'],
  },
  svm: { ...SOLVER, C: [0.001, 10_000], gamma: [1e-4, 1, 1000] },
  'ga-svm': { ...SOLVER, population: [2], generations: [0, 2], crossover: [0, 1], mutation: [0, 0.5], judged: [10] },
  knn: { k: [1, 500], weights: ['uniform', 'distance'], rows: [10, 1_000_000] },
  'naive-bayes': { smoothing: [1e-9, 1000] },
};

test.each(Object.entries(EXTREMES))(
  '%s gives finite ratings and true probabilities at extreme settings',
  async (name, ends) => {
    const family = familyNamed(name);
    const settings = fc.record(
      Object.fromEntries(Object.entries(ends).map(([key, values]) => [key, fc.constantFrom(...values)])),
    );
    const tables = fc.record({
      rows: fc.constantFrom(1, 2, 9, 40),
      inputs: fc.constantFrom(1, 8, 11),
      levels: fc.constantFrom(0, 1, 2),
      classes: fc.constantFrom(...(family.gradesOnly ? [] : [0]), 2, 6),
      seed: fc.nat(),
    });
    const check = (chosen, table) => {
      for (const [key, value] of Object.entries(chosen)) expect(family.allowed[key].test(value)).toBe(true);
      const { x } = survey({ ...table, rows: 6, levels: 0 });
      x.data[0] = 1e300;
      x.data[x.data.length - 1] = -1e300;
      const outputs = family.predict(fitOne(family, survey(table), chosen), x);
      expect(outputs.data.every(Number.isFinite)).toBe(true);
      if (table.classes === 0) return;
      expect(Math.min(...outputs.data)).toBeGreaterThanOrEqual(0);
      for (const row of range(x.rows)) expect(sum(rowOf(outputs, row))).toBeCloseTo(1, 9);
    };
    await fc.assert(fc.property(settings, tables, check), { seed: 1, numRuns: 150 });
  },
);
