import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyzeFile } from '../../shared/app/queries/factors.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { readIndicators } from '../../shared/intake/read/read-indicators.ts';
import { range, rowOf } from '../../shared/numerics/matrix.ts';
import { largestGap } from '../support/learning.ts';
import { referenceFile } from '../support/reference.ts';

const fromR = JSON.parse(readFileSync(referenceFile('reference/factors.json'), 'utf8'));

const numbersIn = (value) => (typeof value === 'number' ? [value] : Object.values(value).flatMap(numbersIn));

test.each(Object.keys(fromR))("the factor analysis of %s matches R's to 1e-5", async (name) => {
  const { indicators, ...expected } = fromR[name];
  const programme = { ...DEFAULT_PROGRAMME, columns: { indicators } };
  const file = { name, bytes: readFileSync(referenceFile(name)) };
  const analysis = await analyzeFile(file, programme);
  expect(analysis.indicators).toEqual(indicators);
  for (const [key, value] of Object.entries(expected)) {
    const [ours, theirs] = [analysis[key], value].map(numbersIn);
    expect(ours.length, key).toBe(theirs.length);
    expect(Math.max(...ours.map((number, i) => Math.abs(number - theirs[i]))), key).toBeLessThan(1e-5);
  }
});

const QUESTIONS = Array.from({ length: 28 }, (_, j) => `Q${j + 1}`);

test.each([
  ['data/bfi.csv', {}, 5],
  ['tasks/miami.csv', {}, 2],
  ['tasks/faculty.csv', {}, 3],
  ['data/turkiye-responses.csv', { teacher: 'instr', section: 'class', indicators: QUESTIONS }, 2],
])('the further statistics of %s match psych', { timeout: 120_000 }, async (name, columns, factors) => {
  const programme = { ...DEFAULT_PROGRAMME, columns };
  const file = { name, bytes: readFileSync(referenceFile(name)) };
  const ours = await analyzeFile(file, programme);
  const { x } = await readIndicators(file, programme);
  const lines = Buffer.from(file.bytes).toString().trim().split('\n').slice(1);
  const classes = columns.teacher ? lines.map((line) => 100 * line.split(',')[0] + Number(line.split(',')[1])) : null;
  const input = JSON.stringify({ x: Array.from(range(x.rows), (i) => [...rowOf(x, i)]), classes, factors });
  const psych = JSON.parse(
    execFileSync(referenceFile('peers/rscript'), [join(import.meta.dirname, 'factors.R')], { input }),
  );

  expect([ours.parallel.factors, psych.parallel]).toEqual([factors, factors]);
  expect(largestGap(ours.oblique.pattern.flat(), psych.pattern.flat())).toBeLessThan(1e-5);
  expect(largestGap(ours.oblique.correlations.flat(), psych.correlations.flat())).toBeLessThan(1e-5);
  expect(
    largestGap(
      ours.subscales.map(({ alpha }) => alpha),
      psych.alphas,
    ),
  ).toBeLessThan(1e-9);
  expect(ours.wholeScale.alpha).toBeCloseTo(psych.alpha, 9);
  if (name.startsWith('data')) expect(ours.straightLining.share).toBeCloseTo(psych.straightLining, 9);
  else expect(ours.straightLining).toBeNull();
  if (!classes) return expect(ours.wholeScale.classMean).toBeNull();
  expect(ours.wholeScale.classMean.icc).toBeCloseTo(psych.icc, 9);
  expect(largestGap(ours.iccPerIndicator, psych.iccPerIndicator)).toBeLessThan(1e-9);
});
