import { describe, expect, it } from 'vitest';
import { UNDATED } from '../../../shared/domain/dataset.ts';
import { acceptedReceipt, rejectedReceipt } from '../../../shared/views/text/receipt.ts';
import {
  CLEAN,
  causeLike,
  essence,
  HEADER,
  problemsOf,
  ROWS,
  read,
  TABLE,
  TERM,
  withCell,
  withColumn,
} from './support.ts';

const RESPONSES = [
  ['teacher', 'Student name', 'Email', 'Home address', 'clarity', 'pace', 'overall', 'What could be better?'],
  ...[
    ['T001', 2, 'Agree', 'Good'],
    ['T001', 4, 'Agree', 'Excellent'],
    ['T002', 5, 'Neutral', 'Poor'],
    ['T001', 4, 'N/A', 'Very good'],
    ['T001', 5, 'Disagree', 'Good'],
    ['T001', 5, 'Disagree', ''],
    ['T001', '', '', ''],
  ].map(([teacher, ...answers], i) => [
    teacher,
    `secret ${i}`,
    `secret${i}@example.org`,
    `${i} Secret Street`,
    ...answers,
    'a secret wish',
  ]),
];

describe('a row per response', () => {
  it('is aggregated with counts and spread', async () => {
    const [first, second] = (await read(RESPONSES)).evaluations;
    expect(first).toMatchObject({
      responses: 5,
      values: [4, 3],
      spread: [Math.sqrt(6 / 4), Math.sqrt(4 / 3)],
      rating: 3.75,
    });
    expect(first.withheld).toBeUndefined();
    expect(second).toMatchObject({ responses: 1, spread: [null, null], withheld: 'fewer than 5 responses' });
  });

  it("lets nothing of the students' past intake", async () => {
    const dataset = await read(RESPONSES);
    expect(JSON.stringify(dataset)).not.toMatch(/secret/i);
    const slipped = RESPONSES.with(1, RESPONSES[1].with(4, 'secret0@example.org'));
    expect(JSON.stringify(await problemsOf(slipped))).not.toMatch(/secret/i);
  });

  it('is not assumed where the rows are summaries', async () => {
    const counted = withColumn('responses', () => 20);
    expect(await problemsOf([...counted, counted[1]])).toEqual([causeLike(/row 2, but "responses"/, { row: 6 })]);
    expect(await problemsOf([...TABLE, ROWS[0]])).toEqual([causeLike(/look like averages/, { row: 6 })]);
  });

  it('is not assumed where a course tells the rows apart', async () => {
    const rows = [
      ['teacher', 'course', 'section', 'a'],
      ['T1', 'PHY1', '01', 4.2],
      ['T1', 'PHY2', '01', 3.1],
    ];
    expect(await problemsOf(rows)).toEqual([causeLike(/"course" tells them apart, name it under columns.course/)]);
    const { evaluations } = await read(rows, { columns: { course: 'course' } });
    expect(evaluations.map(({ section }) => section)).toEqual(['PHY1-01', 'PHY2-01']);
  });
});

describe('a row per question', () => {
  const long = (columns) => ROWS.flatMap((row) => columns.map((j) => [...row.slice(0, 3), HEADER[j], row[j], row[5]]));
  const header = ['teacher', 'section', 'department', 'Question', 'Answer', 'overall'];

  it('reads as the clean table, with the rating beside the questions or among them', async () => {
    expect(essence(await read([header, ...long([3, 4])]))).toEqual(CLEAN);
    const among = [header.with(3, 'what').with(4, 'how much'), ...long([5, 4, 3])].map((row) => row.slice(0, 5));
    expect(essence(await read(among, { columns: { question: 'what', value: 'how much', rating: 'overall' } }))).toEqual(
      CLEAN,
    );
  });

  it('counts students who each skipped another question', async () => {
    const rows = [
      ['teacher', 'student id', 'item', 'score'],
      ['T1', 's1', 'a', 1],
      ['T1', 's2', 'b', 5],
      ['T1', 's3', 'a', 2],
      ['T1', 's3', 'b', 4],
    ];
    expect((await read(rows)).evaluations).toMatchObject([{ responses: 3, values: [1.5, 4.5] }]);
  });

  it('points to the row of a bad value or a second rating', async () => {
    const rows = [header, ...long([3, 4])];
    expect(await problemsOf(rows.with(4, rows[4].with(4, 'oops')))).toEqual([
      causeLike(/oops/, { row: 5, column: 'Answer' }),
    ]);
    expect(await problemsOf(rows.with(4, rows[4].with(5, 1)))).toEqual([
      causeLike(/differs/, { row: 5, column: 'overall' }),
    ]);
  });
});

describe('several experts', () => {
  const wide = (panels) => [
    ['teacher', 'a', ...panels[0].map((_, j) => `Expert ${j + 1}`)],
    ...panels.map((panel, i) => [`T${100 + i}`, 3, ...panel]),
  ];
  const tall = (panels) => [
    ['teacher', 'a', 'expert', 'overall'],
    ...panels.flatMap((panel, i) => panel.map((rating, j) => [`T${100 + i}`, 3, `E${j}`, rating])).reverse(),
  ];

  it("give their mean and Cohen's kappa, in columns or in rows", async () => {
    // They agree on 35 of 50, and would by chance on 0.5 * 0.6 + 0.5 * 0.4 of them.
    const panels = [
      [20, [5, 5]],
      [5, [5, 2]],
      [10, [2, 5]],
      [15, [2, 2]],
    ].flatMap(([count, panel]) => new Array(count).fill(panel));
    for (const rows of [wide(panels), tall(panels)]) {
      const { evaluations, agreement } = await read(rows);
      expect(evaluations[20]).toEqual(
        expect.objectContaining({ rating: 3.5, panel: [5, 2], responses: null, values: [3] }),
      );
      expect(agreement).toEqual({ kappa: expect.closeTo(0.4, 12), raters: 2, evaluations: 50 });
    }
  });

  it("give the commonest or middle grade and Fleiss' kappa", async () => {
    // Pairs agree in (1 + 1/3 + 0) / 3 = 4/9 of cases, and by chance in (25 + 9 + 1) / 81.
    const { evaluations, agreement } = await read(
      tall([
        ['good', 'good', 'good'],
        ['good', 'pass', 'pass'],
        ['excellent', 'pass', 'good'],
      ]),
    );
    expect(evaluations.map(({ rating }) => rating)).toEqual(['good', 'pass', 'good']);
    expect(agreement.kappa).toBeCloseTo(1 / 46, 12);
  });

  it('may each rate an evaluation only once', async () => {
    const rows = tall([[4, 5]]);
    expect(await problemsOf([...rows, rows[1]])).toEqual([causeLike(/same expert/, { row: 4 })]);
  });
});

describe('the term', () => {
  const termsOf = async (rows, term = TERM) => (await read(rows, {}, term)).evaluations.map((one) => one.term);

  it("is the row's, where a column names it", async () => {
    expect(await termsOf(withColumn('Term', (i) => (i < 3 ? '202610' : '2026 fall')))).toEqual([
      TERM,
      TERM,
      '202610',
      '202610',
    ]);
    expect(await termsOf(withColumn('Semester', (i) => (i < 2 ? 'Fall 2025' : 'Spring 2026')))).toEqual([
      'Fall 2025',
      ...new Array(3).fill('Spring 2026'),
    ]);
    const parts = [
      ['teacher', 'year', 'semester', 'a'],
      ['T1', 2025, 1, 3],
      ['T1', 2025, 2, 3],
      ['T1', 2026, 1, 3],
    ];
    expect(await termsOf(parts, UNDATED)).toEqual(['2025-1', '2025-2', '2026-1']);
  });

  it("is the drop's, where a semester only says how far the students are", async () => {
    expect(essence(await read(withColumn('Semester', (i) => i)))).toEqual(CLEAN);
  });

  it('must not be blank among others', async () => {
    expect(await problemsOf(withColumn('term', (i) => (i === 2 ? '' : '202610')))).toEqual([
      causeLike(/term is missing/, { row: 3 }),
    ]);
  });
});

describe('a score is withheld', () => {
  const reasons = async (rows, settings = {}) =>
    (await read(rows, settings)).evaluations.map(({ withheld }) => withheld);

  it('below the least number of responses', async () => {
    const rows = withColumn('responses', (i) => ['', 4, 5, '', 0][i]);
    expect(await reasons(rows)).toEqual(['fewer than 5 responses', undefined, undefined, 'fewer than 5 responses']);
    expect(await reasons(rows, { minResponses: 4 })).toEqual([
      undefined,
      undefined,
      undefined,
      'fewer than 4 responses',
    ]);
  });

  it('when most of the questions of its term are unanswered', async () => {
    const rows = [
      ['term', 'teacher', 'a', 'b', 'c', 'd'],
      [1, 'T1', 3, 3, 3, 3],
      [1, 'T2', 3, 3, '', ''],
      [1, 'T3', 3, '', '', ''],
      [2, 'T1', 3, '', '', ''],
    ];
    expect(await reasons(rows)).toEqual([undefined, undefined, 'most indicators missing', undefined]);
  });
});

describe('a receipt', () => {
  it('tells what was read and replaced, and names no teacher', async () => {
    const replaced = [
      { file: 'old.csv', by: 'new.csv', evaluations: 2 },
      { file: 'x.csv', by: 'y.csv', evaluations: 1 },
    ];
    const text = acceptedReceipt('new.csv', await read(RESPONSES), replaced);
    for (const part of [
      '2 evaluations of 2 teachers, from 6 responses',
      'replaces 2 evaluations of old.csv',
      'indicator: clarity, pace',
      'agree = 4',
      'No score for 1 evaluation',
    ]) {
      expect(text).toContain(part);
    }
    expect(text).not.toMatch(/T00|x\.csv/);
  });

  it('lists the problems, and carries no control characters', async () => {
    expect(rejectedReceipt('drop', await problemsOf(withCell(3, 'pace', 'a\x1b[2J')))).toBe(
      'Rejected: drop\nNothing in it was used, and no score has changed.\n\n1 problem\n  row 3, column "pace": "a [2J" is not a number\n',
    );
  });
});
