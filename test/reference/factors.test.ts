import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { readIndicators } from '../../shared/intake/read/read-indicators.ts';
import { analyzeIndicators } from '../../shared/learning/factors/analyze.ts';
import { referenceFile } from '../support/reference.ts';

const fromR = JSON.parse(readFileSync(referenceFile('reference/factors.json'), 'utf8'));

const numbersIn = (value) => (typeof value === 'number' ? [value] : Object.values(value).flatMap(numbersIn));

test.each(Object.keys(fromR))("the factor analysis of %s matches R's to 1e-5", async (name) => {
  const { indicators, ...expected } = fromR[name];
  const programme = { ...DEFAULT_PROGRAMME, columns: { indicators } };
  const file = { name, bytes: readFileSync(referenceFile(name)) };
  const analysis = analyzeIndicators(await readIndicators(file, programme), programme);
  expect(analysis.indicators).toEqual(indicators);
  for (const [key, value] of Object.entries(expected)) {
    const [ours, theirs] = [analysis[key], value].map(numbersIn);
    expect(ours.length, key).toBe(theirs.length);
    expect(Math.max(...ours.map((number, i) => Math.abs(number - theirs[i]))), key).toBeLessThan(1e-5);
  }
});
