import { describe, expect, it } from 'vitest';
import { readIndicators } from '../../../shared/intake/read/read-indicators.ts';
import {
  CLEAN,
  causeLike,
  csv,
  essence,
  fileOf,
  HEADER,
  problemsOf,
  programmeWith,
  ROWS,
  read,
  TABLE,
  withCell,
  withColumn,
  xlsx,
} from './support.ts';

const reversed = (rows) => rows.map((row) => row.toReversed());
const GROUPED = [
  ['teacher', 'section', 'department', 'Teaching', '', 'overall'],
  ['', '', '', 'clarity', 'pace', ''],
];
const QUALTRICS = [
  ['Status', 'IPAddress', 'Duration (in seconds)', ...HEADER],
  [
    'Response Type',
    'IP Address',
    'Duration (in seconds)',
    'Who taught?',
    'Which class?',
    'Where?',
    'Clear?',
    'Fast?',
    'All in all?',
  ],
  new Array(9).fill('"{""ImportId"":""QID1""}"'),
];

const FORMS = {
  'title rows': [['Course evaluations'], ['Teacher:', 'all'], [], ...TABLE],
  'empty rows': [[], HEADER, ['', '', '', '', '', ''], ...ROWS.slice(0, 2), [], ...ROWS.slice(2), []],
  'empty columns': TABLE.map(([first, ...rest]) => ['', first, '', ...rest, '']),
  'a separator after each row but the header': [HEADER, ...ROWS.map((row) => [...row, ''])],
  "a data frame's index": TABLE.map((row, i) => [i === 0 ? '' : i - 1, ...row]),
  subtotals: [
    ...TABLE.slice(0, 3),
    ['T001', 'Total', 'Physics', 4, 3.75, 4],
    ['', '', 'Physics Average', 4, 3.75, 4],
    ...ROWS.slice(2),
    ['Subtotal', '', 'History', 3.7, 2.8, 3],
    ['Grand Total', '', '', 15.4, 13.125, 11],
  ],
  'a footer': [...TABLE, [], ['Generated on 3 January 2027']],
  'a two-row header with the teacher above': [...GROUPED, ...ROWS],
  'a two-row header with the teacher below': [['Who', '', '', 'Teaching', '', 'overall'], HEADER.with(5, ''), ...ROWS],
  'a group over each single column': [
    ['teacher', 'section', 'department', 'Talk', 'Time', 'Result'],
    ['', '', '', 'clarity', 'pace', 'overall'],
    ...ROWS,
  ],
  "SurveyMonkey's second row": [
    GROUPED[0],
    ['Response', 'Response', 'Open-Ended Response', 'clarity', 'pace', 'Response'],
    ...ROWS,
  ],
  "Qualtrics' older two rows": [
    ['ResponseId', ...HEADER],
    ['Response ID', ...QUALTRICS[1].slice(3)],
    ...ROWS.map((row, i) => [`R_${i}`, ...row]),
  ],
  'a row of descriptions': [HEADER, ['', '', '', 'Was it clear', 'Was it fast', 'All in all'], ...ROWS],
  'a row of units': [HEADER, ['', '', '', '(1-5)', '(1-5)', 'points'], ...ROWS],
  'a column twice': withColumn('Pace', (i) => ROWS[i - 1][4]),
  'a header that repeats': [...TABLE.slice(0, 3), HEADER, ...ROWS.slice(2)],
  'a header that repeats in another order': [...TABLE.slice(0, 3), ...reversed([HEADER, ...ROWS.slice(2)])],
  'a header that repeats with two numbers swapped': [
    ...TABLE.slice(0, 3),
    ...[HEADER, ...ROWS.slice(2)].map((row) => row.with(3, row[4]).with(4, row[3])),
  ],
  'a title and a two-row header on every page': [
    ['Evaluations'],
    ...GROUPED,
    ...ROWS.slice(0, 2),
    ['Evaluations'],
    ...GROUPED,
    ...ROWS.slice(2),
  ],
};

describe('a table', () => {
  it.each(Object.entries(FORMS))('with %s reads as the clean one', async (_, rows) => {
    expect(essence(await read(rows))).toEqual(CLEAN);
    expect(essence(await read(xlsx({ Data: rows })))).toEqual(CLEAN);
  });

  it("with Qualtrics' three header rows and a preview reads as the clean one", async () => {
    const answers = ROWS.map((row) => ['IP Address', '192.0.2.1', 93, ...row]);
    expect(
      essence(await read([...QUALTRICS, ['Survey Preview', '', 5, 'T009', 'A', '', 1, 1, 1], ...answers])),
    ).toEqual(CLEAN);
  });

  it("with headers in another case or spacing takes the programme's spelling", async () => {
    const rows = [[' TEACHER ', 'Section', 'Dept.', 'CLARITY', 'Pace ', 'Overall_Rating'], ...ROWS];
    expect(essence(await read(rows, { columns: { indicators: ['clarity', 'pace'] } }))).toEqual(CLEAN);
  });

  it('names a column after its group where two groups share a name', async () => {
    const rows = [
      ['teacher', 'Lectures', '', 'Labs', ''],
      ['', 'clarity', 'pace', 'clarity', 'safety'],
      ['T1', 1, 2, 3, 4],
    ];
    const { indicators, evaluations } = await read(rows);
    expect(indicators.map(({ name }) => name)).toEqual(['Labs clarity', 'Lectures clarity', 'pace', 'safety']);
    expect(evaluations[0].values).toEqual([3, 1, 2, 4]);
  });

  it('follows a repeated header whose questions are numbers', async () => {
    const { evaluations } = await read([
      ['teacher', 1, 2, 3],
      ['T1', 1, 2, 3],
      [3, 2, 1, 'teacher'],
      [5, 4, 3, 'T2'],
    ]);
    expect(evaluations).toMatchObject([
      { teacher: 'T1', values: [1, 2, 3] },
      { teacher: 'T2', values: [3, 4, 5] },
    ]);
  });

  it('keeps people and sections whose names could mean a total', async () => {
    const { evaluations } = await read([
      HEADER,
      ['Sum', 'A', '', 4, 4, 4],
      ['T1', 'A', '', 4, 4, 4],
      ['T1', 'SUM', '', 4, 4, 4],
      ['T2', 'Total Quality', '', 4, 4, 4],
    ]);
    expect(evaluations).toHaveLength(4);
  });

  it('says which rows it skipped', async () => {
    expect((await read(FORMS.subtotals)).notes).toContain('Skipped as totals or averages: rows 4, 5, 8, 9.');
  });

  it.each([
    [
      'no teacher column',
      withCell(1, 'teacher', 'Instructor'),
      /no "teacher" column; if it is "Instructor"/,
      { row: 1 },
    ],
    ['a blank teacher', withCell(3, 'teacher', ''), /teacher is missing/, { row: 3, column: 'teacher' }],
    [
      'a blank teacher in a first row of words',
      [
        ['teacher', 'a'],
        ['', 'Agree'],
        ['T1', 'Agree'],
      ],
      /teacher is missing/,
      { row: 2 },
    ],
    ['a short row', TABLE.with(2, ROWS[1].slice(0, 5)), /5 cells, but the header has 6/, { row: 3 }],
    ['a long row', TABLE.with(2, [...ROWS[1], 4]), /7 cells/, { row: 3 }],
    ['a stray comma that pushes a value into an empty cell', withCell(4, 'clarity', '4,5'), /7 cells/, { row: 4 }],
    [
      'two different columns of one name',
      withColumn('PACE', () => 2),
      /two columns have this header/,
      { column: 'pace' },
    ],
    ['figures above the header', [ROWS[0].with(1, 1), ...TABLE], /above the header/, { row: 1 }],
    ['a caption that starts another term', TABLE.toSpliced(3, 0, ['Term: Spring 2027']), /another term/, { row: 4 }],
    ['no indicator', TABLE.map((row) => row.slice(0, 3)), /no column of numbers/, {}],
  ])('with %s is rejected', async (_, rows, cause, place) => {
    expect(await problemsOf(rows)).toEqual([causeLike(cause, place)]);
  });

  it('is rejected if it lacks a column that the programme needs', async () => {
    const problems = await problemsOf(TABLE, { columns: { indicators: ['clarity', 'humour'], rating: 'verdict' } });
    expect(problems).toEqual([causeLike(/"verdict" for rating/)]);
    expect(
      await problemsOf(
        withColumn('responses', () => 9),
        { columns: { indicators: ['humour'] } },
      ),
    ).toEqual([causeLike(/"humour" for indicators/)]);
  });

  it('reports all its problems at once, with repeats folded', async () => {
    const rows = [
      HEADER,
      ['T1', 'A', '', 'oops', 9, 4],
      ['T2', 'A', '', 'oh', 4, 4],
      ['', 'A', '', 4, 4, 4],
      ['T3', 'A'],
      ...ROWS,
    ];
    expect(await problemsOf(rows, { scale: { min: 1, max: 5 } })).toEqual([
      { file: 'drop', row: 2, column: 'clarity', cause: '"oops" is not a number', repeats: 1 },
      { file: 'drop', row: 2, column: 'pace', cause: '"9" is outside the scale 1 to 5' },
      { file: 'drop', row: 4, column: 'teacher', cause: expect.stringMatching(/^the teacher is missing/) },
      { file: 'drop', row: 5, cause: 'this row has 2 cells, but the header has 6' },
    ]);
  });

  it('may have 200 indicators, which are put in natural order', async () => {
    const names = Array.from({ length: 200 }, (_, j) => `Q${j + 1}`);
    const { indicators } = await read([
      ['teacher', ...names.toReversed()],
      ['T1', ...names.map(() => 3)],
    ]);
    expect(indicators.map(({ name }) => name)).toEqual(names);
  });
});

it('the indicators alone are read row by row, in the order of the file and without a teacher', async () => {
  const file = fileOf(csv([['Survey'], ['id', 'b', 'a', 'overall'], [1, '2,5', 3, 4], [2, 'N/A', 1, 4]], ';'));
  const { names, x } = await readIndicators(file, programmeWith());
  expect(names).toEqual(['b', 'a']);
  expect(x).toEqual({ rows: 2, cols: 2, data: Float64Array.of(2.5, 3, Number.NaN, 1) });
});
