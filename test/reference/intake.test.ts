import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { UNDATED } from '../../shared/domain/dataset.ts';
import { draftProgramme } from '../../shared/intake/draft/draft-programme.ts';
import { mergeDrops } from '../../shared/intake/join/merge.ts';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { pythonJson } from '../support/counterpart.ts';
import { referenceFile } from '../support/reference.ts';
import { essence, fileOf, programmeWith, read } from '../unit/intake/support.ts';

const linesOf = (path) => readFileSync(referenceFile(path), 'utf8').trim().split(/\r?\n/);

/** A gap counts as -1, so that one on either side alone is a large difference. */
function largestDifference(ours, theirs) {
  const expected = theirs.flat();
  return ours.flat().reduce((most, value, i) => Math.max(most, Math.abs((value ?? -1) - (expected[i] ?? -1))), 0);
}

it.each([
  ['google-forms-likert.xlsx', ['Instrcutor_name', 'Course_name'], 15],
  ['eth-responses.csv', ['teacher'], 1],
  ['turkiye-responses.csv', ['instr', 'class'], 29],
  ['miami-10-terms.csv', ['term', 'teacher', 'section'], 20],
  ['toronto-21-terms.csv', ['term', 'teacher', 'section'], 8],
])('%s, read with its drafted programme, has the aggregates that pandas gives', async (name, keys, indicatorCount) => {
  const path = referenceFile(`data/${name}`);
  const bytes = readFileSync(path);
  const programme = readProgramme(fileOf((await draftProgramme({ name, bytes }, 'default', {})).text));
  const { indicators, evaluations, reading } = await read(bytes, programme, UNDATED);
  const names = indicators.map((indicator) => indicator.name);
  const expected = pythonJson(join(import.meta.dirname, 'intake.py'), [
    path,
    JSON.stringify(keys),
    JSON.stringify(names),
  ]);
  const keyOf = ({ term, teacher, section }) => `${term === UNDATED ? '' : term} ${teacher} ${section}`.trim();
  const byKey = new Map(evaluations.map((one) => [keyOf(one), one]));
  const ours = expected.keys.map((key) => byKey.get(key));
  expect([names.length, evaluations.length]).toEqual([indicatorCount, expected.keys.length]);
  expect(
    largestDifference(
      ours.map(({ values }) => values),
      expected.means,
    ),
  ).toBeLessThan(1e-12);
  if (reading.rows !== 'responses') return;
  expect(ours.map(({ responses }) => responses)).toEqual(expected.answered);
  expect(
    largestDifference(
      ours.map(({ spread }) => spread),
      expected.spreads,
    ),
  ).toBeLessThan(1e-12);
});

it.each(readdirSync(referenceFile('tasks')))(
  '%s is read whole, with some ratings blank and in several terms',
  async (name) => {
    const [header, ...rows] = linesOf(`tasks/${name}`);
    const blanked = rows.map((row, i) => (i % 10 < 3 ? row.replace(/[^,]*$/, '') : row));
    const { indicators, evaluations } = await read([header, ...blanked].join('\n'));
    expect(indicators).toHaveLength(header.split(',').length - 3);
    expect(evaluations.filter(({ withheld }) => !withheld)).toHaveLength(rows.length);
    expect(evaluations.filter(({ rating }) => rating === null)).toHaveLength(
      blanked.filter((row) => row.endsWith(',')).length,
    );
    for (const terms of [2, 5, 13]) {
      const dated = [`term,${header}`, ...rows.map((row, i) => `${2000 + (i % terms)},${row}`)];
      expect((await read(dated.join('\n'))).indicators).toEqual(indicators);
    }
  },
);

it.each([
  ['miami-10-terms.csv', 'term'],
  ['toronto-21-terms.csv', 'term'],
  ['toronto-21-terms.csv', 'department'],
  ['eth-responses.csv', 'department'],
])('%s, sent as a file per %s, merges to the same data', async (name, by) => {
  const [header, ...rows] = linesOf(`data/${name}`);
  const at = header.split(',').indexOf(by);
  const drops = [];
  for (const [key, share] of Map.groupBy(rows, (row) => row.split(',')[at])) {
    drops.push({ name: key, dataset: await read([header, ...share].join('\n')) });
  }
  const whole = { name, dataset: await read([header, ...rows].join('\n')) };
  const merged = (files) => JSON.stringify(essence(mergeDrops(files, programmeWith()).dataset));
  expect(merged(drops)).toBe(merged([whole]));
});
