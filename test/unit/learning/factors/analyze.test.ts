import { expect, test } from 'vitest';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { analyzeDataset } from '../../../../shared/learning/factors/analyze.ts';
import { pearson } from '../../../../shared/learning/factors/correlation.ts';
import { fitInputs } from '../../../../shared/learning/factors/fit-inputs.ts';
import { spearman } from '../../../../shared/learning/factors/spearman.ts';
import { applyScaling, fitScaling, project } from '../../../../shared/learning/inputs/scaling.ts';
import { chiSquareP, tQuantile } from '../../../../shared/numerics/distributions.ts';
import { columnOf, fromRows } from '../../../../shared/numerics/matrix.ts';
import { changed, datasetOf, generated } from '../../../support/search.ts';

const rows = generated({ rows: 300 }).evaluations.map(({ values }) => values);
const analyze = (table, factors = {}) =>
  analyzeDataset(datasetOf(table), { ...DEFAULT_PROGRAMME, factors: { ...DEFAULT_PROGRAMME.factors, ...factors } });

test('two indicators with a correlation of 0.8 give the statistics worked out by hand', () => {
  const analysis = analyze([
    [1, 1],
    [2, 3],
    [3, 2],
    [4, 5],
    [5, 4],
  ]);
  expect(analysis).toMatchObject({
    kmo: expect.closeTo(0.5, 10),
    eigenvalues: [expect.closeTo(1.8, 10), expect.closeTo(0.2, 10)],
    communalities: [expect.closeTo(0.9, 10), expect.closeTo(0.9, 10)],
    alpha: expect.closeTo(1.6 / 1.8, 10),
    bartlett: { df: 1, chiSquare: expect.closeTo(-2.5 * Math.log(0.36), 10) },
  });
});

test('varimax finds the two planted traits', () => {
  const { factors, loadings, retained } = analyze(rows);
  expect([factors, retained.length]).toEqual([2, 6]);
  const homes = loadings.map((row) => row.findIndex((loading) => loading > 0.85));
  expect(homes).toEqual(homes[0] === 0 ? [0, 1, 0, 1, 0, 1] : [1, 0, 1, 0, 1, 0]);
});

test("an unrelated indicator is not retained, unless the expert's lists say so", () => {
  const noisy = rows.map((values, i) => [...values, (i * 7) % 5]);
  const strict = { communality: 0.7, loading: 0.85 };
  expect(analyze(noisy, { loading: 1 }).retained).toEqual([]);
  expect(analyze(noisy, { ...strict, keep: ['Q7'], drop: ['q1'] }).retained).toEqual([
    'q2',
    'q3',
    'q4',
    'q5',
    'q6',
    'q7',
  ]);
});

test('a constant or blank column is left out and changes nothing else', () => {
  const { constant, notes, ...rest } = analyze(rows.map((values) => [...values, 3, null]));
  expect(constant).toEqual(['q7', 'q8']);
  expect(notes[0]).toContain('q7, q8');
  expect(analyze(rows)).toMatchObject(rest);
});

test("a duplicated column loses only KMO and Bartlett's test", () => {
  const analysis = analyze(rows.map((values) => [...values, values[0]]));
  expect(analysis).toMatchObject({ kmo: null, kmoPerIndicator: null, bartlett: null, factors: 2 });
  expect(analysis.communalities[6]).toBeCloseTo(analysis.communalities[0], 10);
  expect(analysis.alpha).toBeGreaterThan(0.5);
});

test('too little data gives no analysis, and withheld evaluations do not count', () => {
  expect(analyze(rows.slice(0, 2))).toBeNull();
  expect(analyze(rows.map(([first]) => [first]))).toBeNull();
  const dataset = changed(datasetOf(rows), (_, i) => i >= 50 && { withheld: 'too few responses' });
  expect(analyzeDataset(dataset, DEFAULT_PROGRAMME)).toEqual(analyze(rows.slice(0, 50)));
});

test("Spearman's rho with ties and a missing value matches SciPy", () => {
  const screening = spearman(
    Float64Array.of(1, 2, 2, 4, 5, 7, 7, 9, Number.NaN),
    Float64Array.of(2, 1, 4, 4, 3, 8, 6, 7, 1),
  );
  expect(screening).toEqual({ rho: expect.closeTo(0.8181968449, 9), p: expect.closeTo(0.0130486874, 7), rows: 8 });
});

test('the distributions match SciPy, also with many degrees of freedom', () => {
  expect(tQuantile(0.99, 4)).toBeCloseTo(3.746947388, 5);
  expect(tQuantile(0.99, 20_000)).toBeCloseTo(2.326534342, 5);
  expect(chiSquareP(20, 15)).toBeCloseTo(0.1719326894, 7);
  expect(chiSquareP(20_100, 19_900)).toBeCloseTo(0.1580488161, 7);
});

test('scaling uses the training range and median, and follows a new value only so far', () => {
  const scaling = fitScaling(fromRows([[2], [3], [6], [null]]));
  expect([...applyScaling(scaling, fromRows([[2], [6], [null], [7], [100]])).data]).toEqual([0, 1, 0.25, 1.25, 1.5]);
});

test('factor scores are uncorrelated, and each follows its own indicators', () => {
  const x = fromRows(rows);
  const { scaling, projections } = fitInputs(x, [], { loading: 0.6, communality: 0.5, keep: [], drop: [] });
  const scores = project(projections.factors, applyScaling(scaling, x));
  expect(pearson(columnOf(scores, 0), columnOf(scores, 1))).toBeCloseTo(0, 8);
  // A standardized regression score correlates with an indicator by exactly its loading.
  analyze(rows).loadings.forEach(([loading], j) => {
    expect(pearson(columnOf(scores, 0), columnOf(x, j))).toBeCloseTo(loading, 3);
  });
});
