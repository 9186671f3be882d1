import { expect, test } from 'vitest';
import { coarseToFine, similarityMeasure } from '../../../../shared/learning/estimators/fuzzy/sizing.ts';
import { fnn } from '../../../../shared/learning/families/fnn.ts';
import { kMeans } from '../../../../shared/learning/families/k-means.ts';
import { tsFuzzy } from '../../../../shared/learning/families/ts-fuzzy.ts';
import { findClusters } from '../../../../shared/numerics/kernels/clusters.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { argmax, sum } from '../../../../shared/numerics/stats.ts';
import { fitted, generated, largestGap, rmse } from '../../../support/learning.ts';

const column = (...values) => fromRows(values.map((value) => [value]));

/** Three tight groups of rows, around 0.1, 0.5 and 0.9, rated 2, 0 and 1. */
function groups(classes) {
  const x = column(...Array.from({ length: 90 }, (_, i) => 0.1 + 0.4 * (i % 3) + 0.01 * Math.sin(i)));
  return { x, y: x.data.map((_, i) => (i + 2) % 3), classes };
}

test('k-means puts a centre at the mean of each clear group', () => {
  const { centres, distances } = findClusters(column(0, 2, 100, 104, 50), 3, 10, new Random(0));
  expect([...centres.data.toSorted()]).toEqual([1, 50, 102]);
  expect([...distances]).toEqual([1, 1, 4, 4, 0]);
});

test('k-means makes no more centres than there are distinct rows', () => {
  expect(findClusters(column(3, 3, 8, 3), 4, 10, new Random(0)).centres.rows).toBe(2);
});

test("k-means predicts its cluster's mean, drawn towards the overall mean by half a row", () => {
  const { data } = kMeans.predict(fitted(kMeans, groups(0), { clusters: 3 }), column(0, 0.6, 5));
  expect(largestGap(data, [60.5 / 30.5, 0.5 / 30.5, 1])).toBeLessThan(1e-12);
});

test.each([tsFuzzy, fnn])('$name learns a ridge, on which a line errs by 0.6', (family) => {
  const [train, check] = [0, 1].map((seed) =>
    generated({ rows: 400, inputs: 2, seed }, ([a, b]) => Math.sin(6 * a * b)),
  );
  expect(rmse(family.predict(fitted(family, train, { alpha: 0.1, epochs: 200 }), check.x).data, check.y)).toBeLessThan(
    0.12,
  );
});

test.each([tsFuzzy, fnn])("$name's rules sit on the groups, and conclude their ratings", (family) => {
  for (const classes of [0, 3]) {
    const examples = groups(classes);
    const rules = family.rules(
      fitted(family, examples, { rules: 3, overlap: 1, alpha: 0.1, epochs: 200 }),
      examples.x,
      5,
    );
    const ordered = rules.toSorted((a, b) => a.premises[0].peak - b.premises[0].peak);
    expect(sum(rules.map(({ strength }) => strength))).toBeCloseTo(1, 5);
    expect(
      largestGap(
        ordered.map(({ premises }) => premises[0].peak),
        [0.1, 0.5, 0.9],
      ),
    ).toBeLessThan(0.03);
    expect(ordered.map(({ premises }) => argmax(premises[0].samples))).toEqual([4, 20, 36]);
    expect(
      ordered.map(({ conclusion }) => (classes ? argmax(conclusion) : Math.abs(Math.round(conclusion[0])))),
    ).toEqual([2, 0, 1]);
  }
});

test('S(L) sums the divergences of the hidden distances from those of the inputs and of the outputs', () => {
  // a = 1, b = 2, d = 8: (1 − 2) ln(1/2) + (2 − 8) ln(2/8) = 13 ln 2.
  expect(similarityMeasure(column(0, 1), column(0, 8))(column(0, 2))).toBeCloseTo(13 * Math.LN2, 12);
});

test('S(L) stays finite between equal rows', () => {
  expect(similarityMeasure(column(1, 1), column(0, 0))(column(2, 2))).toBe(0);
});

test('the coarse-to-fine scan finds the bottom of a valley anywhere in its range, in at most 11 tries', () => {
  for (let bottom = 5; bottom <= 37; bottom++) {
    const tried = [];
    const measure = (count) => tried.push(count) && Math.abs(count - bottom);
    expect(coarseToFine(5, 37, measure)).toBe(bottom);
    expect(tried.length).toBeLessThanOrEqual(11);
  }
});

test('S(L) gives more rules to rows that lie further apart', () => {
  const rulesFor = (inputs) =>
    fitted(
      fnn,
      generated({ rows: 300, inputs }, ([a]) => a),
      { epochs: 1 },
    ).layer.rules;
  expect(rulesFor(30)).toBeGreaterThan(rulesFor(2));
});
