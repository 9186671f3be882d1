import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boosting } from '../../../../shared/learning/families/boosting.ts';
import { decisionTree } from '../../../../shared/learning/families/decision-tree.ts';
import { randomForest } from '../../../../shared/learning/families/random-forest.ts';
import { columnOf, fromRows, range, rowOf } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { mean, sum } from '../../../../shared/numerics/stats.ts';
import { decisions, errorOf, examplesOf, fitContext, fitOne, largestGap, survey } from '../../../support/survey.ts';

const fitted = (family, examples, settings, x = examples.x) => family.predict(fitOne(family, examples, settings), x);
const tables = (classes) =>
  fc.record({
    rows: fc.integer({ min: 4, max: 120 }),
    inputs: fc.integer({ min: 1, max: 6 }),
    levels: fc.constantFrom(0, 3, 8),
    classes,
    seed: fc.nat(),
  });

/** Squared error about the mean, or the count times the Gini impurity. */
function impurity(values, classes) {
  const columns = classes ? [...range(classes)].map((k) => values.map((value) => Number(value === k))) : [values];
  return sum(columns.map((column) => sum(column.map((value) => value ** 2)) - sum(column) ** 2 / column.length));
}

test('a stump cuts halfway between the two groups', () => {
  const examples = examplesOf([[0], [0.2], [0.8], [1]], [1, 3, 10, 14]);
  const x = fromRows([[-5], [0.49], [0.51], [5]]);
  expect([...fitted(decisionTree, examples, { depth: 1, leaf: 1 }, x).data]).toEqual([2, 2, 12, 12]);
});

test('a stump is as good as the best of all splits that leave enough rows on each side', async () => {
  const check = (table, leaf) => {
    const examples = survey(table);
    const { x, classes } = examples;
    const y = [...examples.y];
    let best = impurity(y, classes);
    for (const column of [...range(x.cols)].map((j) => columnOf(x, j))) {
      for (const cut of column) {
        const sides = [y.filter((_, i) => column[i] <= cut), y.filter((_, i) => column[i] > cut)];
        if (sides.every((side) => side.length >= leaf))
          best = Math.min(best, sum(sides.map((side) => impurity(side, classes))));
      }
    }
    const { cols, data } = fitted(decisionTree, examples, { depth: 1, leaf });
    const target = (cell) => (classes ? Number(y[Math.floor(cell / cols)] === cell % cols) : y[cell]);
    expect(sum(data.map((value, cell) => (value - target(cell)) ** 2))).toBeCloseTo(best, 6);
  };
  await fc.assert(fc.property(tables(fc.constantFrom(0, 2, 5)), fc.constantFrom(1, 7), check), {
    seed: 1,
    numRuns: 40,
  });
});

test('a tree splits on inputs that tell the grades apart only together', () => {
  const examples = examplesOf(
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
      [1, 1],
    ],
    [0, 1, 1, 0, 0],
    2,
  );
  expect(decisions(fitted(decisionTree, examples, { depth: 2, leaf: 1 }))).toEqual([0, 1, 1, 0, 0]);
});

test.each(['best', 'random'])('a node stays a leaf when no %s cut gains anything', (cuts) => {
  const examples = { ...survey({ rows: 300, inputs: 3 }), y: new Float64Array(300).fill(0.7) };
  const wordsInOneLeaf = 4;
  expect(fitOne(randomForest, examples, { cuts, trees: 1 }).nodes).toHaveLength(wordsInOneLeaf);
});

test.each(['best', 'random'])('full trees with %s cuts on all rows give each row its own rating', (cuts) => {
  const examples = survey({ rows: 250, inputs: 5 });
  const { data } = fitted(randomForest, examples, { cuts, trees: 40, bootstrap: 'no' });
  expect(largestGap(data, examples.y)).toBeLessThan(5e-3);
});

test.each(['best', 'random'])('no leaf under %s cuts has fewer than `leaf` rows', (cuts) => {
  const { data } = fitted(randomForest, survey({ rows: 600, inputs: 5 }), { cuts, trees: 1, leaf: 9, bootstrap: 'no' });
  const sizes = [...new Set(data)].map((value) => data.filter((other) => other === value).length);
  expect(Math.min(...sizes)).toBe(9);
});

test('a bootstrap sample holds about 1 − 1/e of the rows', () => {
  const examples = survey({ rows: 2000, inputs: 8 });
  const { data } = fitted(randomForest, examples, { trees: 1 });
  expect(mean(data.map((value, i) => Number(Math.abs(value - examples.y[i]) < 1e-6)))).toBeCloseTo(1 - 1 / Math.E, 1);
});

test('a forest predicts unseen rows better than one of its trees', () => {
  const [examples, unseen] = [1, 2].map((seed) => survey({ rows: 500, inputs: 8, seed }));
  const error = (trees) => errorOf(decisions(fitted(randomForest, examples, { trees }, unseen.x)), unseen);
  expect(error(50)).toBeLessThan(0.7 * error(1));
});

const ONE_STEP = { rounds: 1, depth: 1, rate: 0.5, lambda: 1, leaf: 0, sample: 1 };

test('a round of boosting moves each leaf by rate · G / (H + λ)', () => {
  const x = [[0], [0], [1], [1]];
  // From the mean 4: G = ∓6 and H = 2.
  expect([...fitted(boosting, examplesOf(x, [0, 2, 6, 8]), ONE_STEP).data]).toEqual([3, 3, 5, 5]);
  // From even odds: G = ∓1 and H = 2 · ¼.
  const { data } = fitted(boosting, examplesOf(x, [0, 0, 1, 1], 2), ONE_STEP);
  expect(data[7]).toBeCloseTo(1 / (1 + Math.exp(-0.5 / 1.5)), 6);
});

test.each([
  ['boosting', boosting, 'rounds'],
  ['random-forest', randomForest, 'trees'],
  ['decision-tree', decisionTree, 'depth'],
])('in %s, a smaller model of a chain is exactly the one fitted alone', (_, family, name) => {
  for (const classes of [0, 4]) {
    const examples = survey({ rows: 700, inputs: 5, classes });
    const chain = [12, 3, 7].map((size) => ({ ...family.defaults, [name]: size }));
    expect(new Set(chain.map(family.chain)).size).toBe(1);
    family.fit(examples, chain, fitContext()).forEach((state, i) => {
      expect(largestGap(family.predict(state, examples.x).data, fitted(family, examples, chain[i]).data)).toBe(0);
    });
  }
});

test('under `monotone`, raising an input lowers neither the rating nor the chance of reaching any grade', async () => {
  const check = (table, cuts) => {
    const examples = survey(table);
    const state = fitOne(boosting, examples, { cuts, rounds: 25, rate: 0.4, depth: 5, leaf: 0, monotone: 'yes' });
    const random = new Random(table.seed);
    const raised = examples.x.data.map((value) => value + (random.below(2) * random.uniform()) / 4);
    const [before, after] = [examples.x.data, raised].map((data) => boosting.predict(state, { ...examples.x, data }));
    const reach = (outputs, i, k) => sum(rowOf(outputs, i).subarray(k));
    const gains = [...range(table.rows)].flatMap((i) =>
      [...range(before.cols)].map((k) => reach(after, i, k) - reach(before, i, k)),
    );
    expect(Math.min(...gains)).toBeGreaterThan(-1e-12);
  };
  await fc.assert(fc.property(tables(fc.constantFrom(0, 2, 4)), fc.constantFrom('best', 'random'), check), {
    seed: 1,
    numRuns: 100,
  });
});

test.each(['best', 'random'])('monotone boosting with %s cuts still learns what rises', (cuts) => {
  const [examples, unseen] = [1, 2].map((seed) => survey({ rows: 500, inputs: 4, seed }));
  expect(errorOf(decisions(fitted(boosting, examples, { cuts, monotone: 'yes' }, unseen.x)), unseen)).toBeLessThan(
    0.62,
  );
});
