import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeFile } from '../../../../shared/app/queries/factors.ts';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { parallelAnalysis } from '../../../../shared/learning/factors/parallel.ts';
import { classMeanReliability, straightLining } from '../../../../shared/learning/factors/responses.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { largestGap } from '../../../support/learning.ts';

/** Ten classes of six students. Two related traits have three questions each, and q3 is reverse-keyed. */
const table = Array.from({ length: 60 }, (_, i) => {
  const teaching = Math.sin(7 * Math.floor(i / 6)) + Math.sin(i * i);
  const workload = Math.cos(3 * i) + 0.4 * Math.sin(i * i);
  return [teaching, teaching, -teaching, workload, workload, workload].map((trait, j) =>
    Math.round(3 + trait + 0.7 * Math.sin(i * (j + 2) ** 3)),
  );
});

function analyze(rows, { teacherOf = (i) => `T${Math.floor(i / 6)}`, factors } = {}) {
  const header = [...(teacherOf ? ['teacher'] : []), ...rows[0].map((_, j) => `q${j + 1}`)];
  const lines = [header, ...rows.map((row, i) => [...(teacherOf ? [teacherOf(i)] : []), ...row])];
  const programme = { ...DEFAULT_PROGRAMME, scale: { min: 0, max: 6 } };
  return analyzeFile({ name: 'survey.csv', bytes: Buffer.from(lines.join('\n')) }, programme, factors);
}

// Expected values are psych's, from test/reference/factors.R.

test('the oblique factors, their alphas and the class means match psych', async () => {
  const { parallel, oblique, subscales, wholeScale, iccPerIndicator } = await analyze(table);
  expect(parallel.factors).toBe(2);
  const pattern = [
    0.903852, 0.03239, 0.916821, -0.010108, -0.865364, 0.022159, -0.034989, 0.837414, 0.111314, 0.830273, -0.06202,
    0.867677,
  ];
  expect(largestGap(oblique.pattern.flat(), pattern)).toBeLessThan(2e-6);
  expect(oblique.correlations[0][1]).toBeCloseTo(0.196214, 5);
  expect(subscales).toMatchObject([
    { indicators: ['q1', 'q2', 'q3'], reversed: ['q3'], alpha: expect.closeTo(0.8769857029, 9) },
    { indicators: ['q4', 'q5', 'q6'], reversed: [], alpha: expect.closeTo(0.8013908775, 9) },
  ]);
  expect(wholeScale.alpha).toBeCloseTo(0.7643714381, 9);
  expect(wholeScale.classMean.icc).toBeCloseTo(0.1472347814, 9);
  expect(wholeScale.classMean.byResponses[1]).toEqual({ responses: 10, reliability: expect.closeTo(0.63324, 4) });
  expect(largestGap(iccPerIndicator, [0.201643, 0.305192, 0.317531, -0.043631, -0.152394, -0.174094])).toBeLessThan(
    1e-6,
  );
});

test('turning a question round changes neither alpha nor the reliability of a class mean', async () => {
  const before = await analyze(table);
  for (const turned of [0, 2, 4]) {
    const { wholeScale } = await analyze(table.map((row) => row.map((value, j) => (j === turned ? 6 - value : value))));
    expect(wholeScale.alpha).toBeCloseTo(before.wholeScale.alpha, 10);
    expect(wholeScale.classMean.icc).toBeCloseTo(before.wholeScale.classMean.icc, 10);
  }
});

test('rows that are not single responses have no straight-lining, and no classes give no reliability', async () => {
  const perTeacher = await analyze(table, { teacherOf: (i) => `T${i}` });
  expect([perTeacher.straightLining, perTeacher.wholeScale.classMean]).toEqual([null, null]);
  const anonymous = await analyze(table, { teacherOf: null });
  expect([anonymous.straightLining.students, anonymous.iccPerIndicator]).toEqual([60, null]);
});

test('any number of factors can be rotated, even beside a repeated question, but no more than there are questions', async () => {
  const repeated = table.map((row) => [...row, row[0]]);
  for (const factors of [1, 3, 7]) {
    const { oblique } = await analyze(repeated, { factors });
    expect(oblique.correlations).toHaveLength(Math.min(factors, 6));
    expect(oblique.pattern.flat().every(Number.isFinite)).toBe(true);
  }
  await expect(analyze(table, { factors: 7 })).rejects.toThrow(/7 factors need as many indicators/);
});

test('a straight-liner gave one answer to at least three questions, whatever they left blank', () => {
  const x = fromRows([
    [4, 4, 4, 4],
    [2, null, 2, 2],
    [5, 5, 5, 4],
    [3, 3, null, null],
  ]);
  expect(straightLining(x)).toEqual({ share: 2 / 3, students: 3 });
});

test('classes that differ less than chance would have them have a reliability of zero', () => {
  const { icc, byResponses } = classMeanReliability(Float64Array.of(1, 5, 5, 1), Int32Array.of(0, 0, 1, 1));
  expect([icc, byResponses[0].reliability]).toEqual([-1, 0]);
});

test("two random columns reach Pearson's critical correlation one time in twenty", () => {
  // The larger eigenvalue is 1 + |r|, and the two-sided 5% point of r for 30 rows is 0.361.
  expect(parallelAnalysis([1, 1], 30, new Random(1)).thresholds[0]).toBeCloseTo(1.361, 1);
});

test('thresholds are finite and descend, also with fewer rows than indicators', async () => {
  const check = (rows, count) => {
    const { thresholds } = parallelAnalysis(new Array(count).fill(1), rows, new Random(rows));
    expect(thresholds.every((value, k) => value >= 0 && value <= (thresholds[k - 1] ?? count + 1e-9))).toBe(true);
  };
  await fc.assert(fc.property(fc.integer({ min: 3, max: 12 }), fc.integer({ min: 2, max: 8 }), check), {
    seed: 1,
    numRuns: 8,
  });
});
