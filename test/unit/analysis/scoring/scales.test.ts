import { expect, test } from 'vitest';
import { fixedScalesOf } from '../../../../shared/domain/rating.ts';
import { readDrop } from '../../../../shared/intake/read/read-drop.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { programmeWith } from '../../../support/search.ts';

/** Generated averages in the upper half of the scale. `cells` holds [row in the file, column, value]. */
function read({ top = 5, cells = [], fixedScales = undefined }) {
  const random = new Random(1);
  const value = () => (top * (1 - 0.5 * random.uniform() ** 2)).toFixed(2);
  const rows = [
    ['teacher', 'clarity', 'pace', 'overall'],
    ...Array.from({ length: 80 }, (_, i) => [`T${i}`, value(), value(), value()]),
  ];
  for (const [row, column, text] of cells) rows[row - 1][column] = text;
  const bytes = Buffer.from(rows.map((row) => row.join()).join('\n'));
  return readDrop({ name: 'in.csv', bytes }, programmeWith({}, { fixedScales }), '2026-Fall');
}

const problemsOf = (reading) =>
  reading.then(
    () => [],
    ({ problems }) => problems,
  );

test.each([
  [5, 1, 8, '1 to 5'],
  [5, 3, 5.5, '1 to 5'],
  [5, 2, 0, '1 to 5'],
  [4, 1, 4.6, '0 to 4'],
  [7, 3, 9, '1 to 7'],
  [100, 2, 850, '0 to 100'],
])('among values up to %d, column %i holding one %d is an error by its cell', async (top, column, value, scale) => {
  expect(await problemsOf(read({ top, cells: [[12, column, value]] }))).toMatchObject([
    {
      row: 12,
      column: ['clarity', 'pace', 'overall'][column - 1],
      cause: expect.stringContaining(`outside the scale ${scale}`),
    },
  ]);
});

test.each([4, 5, 6, 7, 10, 100])('values that fill a scale up to %d are no error', async (top) => {
  expect((await read({ top })).rating.scale.max).toBe(top);
});

test.each([10, 30, 300])('the thin tail of %i bell-shaped averages is no error', async (count) => {
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    const value = () => (3.3 + 0.3 * random.normal()).toFixed(2);
    const lines = [
      'teacher,clarity,pace,overall',
      ...Array.from({ length: count }, (_, i) => [`T${i}`, value(), value(), value()]),
    ];
    const file = { name: 'in.csv', bytes: Buffer.from(lines.join('\n')) };
    expect(await problemsOf(readDrop(file, programmeWith(), '2026-Fall'))).toEqual([]);
  }
});

test('a 0 is no error among values that a scale from 0 to 4 holds', async () => {
  expect(await problemsOf(read({ top: 4, cells: [[12, 1, 0]] }))).toEqual([]);
});

test('a row of zeros for a class that nobody answered for is no error', async () => {
  expect(await problemsOf(read({ cells: [1, 2, 3].map((column) => [12, column, 0]) }))).toEqual([]);
});

test('a later file keeps the published scale, whether its values are lower or higher', async () => {
  const fixedScales = fixedScalesOf(await read({ top: 5 }));
  expect((await read({ top: 4, fixedScales })).rating.scale).toEqual({ min: 1, max: 5 });
  const problems = await problemsOf(read({ top: 7, fixedScales }));
  expect(problems.map(({ column }) => column)).toEqual(expect.arrayContaining(['clarity', 'pace', 'overall']));
  expect(problems[0].cause).toContain('1 to 5, on which the programme has published');
});
