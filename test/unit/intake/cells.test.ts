import { describe, expect, it } from 'vitest';
import {
  CLEAN,
  causeLike,
  column,
  csv,
  essence,
  firstValues,
  problemsOf,
  read,
  withCell,
  withColumn,
} from './support.ts';

const FIVE = { min: 1, max: 5 };
const AGREEMENT = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
const valuesOf = async (cells, settings = {}) => firstValues(await read(csv(column(cells), ';'), settings));
const rated = (ratings) => [
  ['teacher', 'clarity', 'overall'],
  ...ratings.map((rating, i) => [`T${100 + i}`, 3, rating]),
];

describe('a cell', () => {
  it.each(['', ' ', 'N/A', 'n/a', 'NA', '-', '—', 'NaN', 'NULL', '#N/A', '#DIV/0!', 'Not applicable'])(
    '"%s" is no answer',
    async (blank) => {
      expect(essence(await read(withCell(4, 'overall', blank)))).toEqual(CLEAN);
      expect((await read(withCell(2, 'pace', blank))).evaluations[0].values).toEqual([4.25, null]);
    },
  );

  it.each([
    [
      ['85%', '92,5 %', '70'],
      [85, 92.5, 70],
    ],
    [
      ['４', '+3', '−2', '1e1', "'5", '.5'],
      [4, 3, -2, 10, 5, 0.5],
    ],
    [
      ['1,234.5', '2,500'],
      [1234.5, 2500],
    ],
    [
      ['1.234,5', '2.500', '1 250'],
      [1234.5, 2500, 1250],
    ],
    [
      ['4,125', '3,5'],
      [4.125, 3.5],
    ],
    [AGREEMENT, [1, 2, 3, 4, 5]],
    [
      ['STRONGLY AGREE', ' agree ', 'Neither agree nor disagree', 'N/A'],
      [5, 4, 3, null],
    ],
    [
      ['Excellent', 'Very good', 'Good', 'Fair', 'Poor'],
      [5, 4, 3, 2, 1],
    ],
    [
      ['Excellent', 'Good', 'Average', 'Poor', 'Very poor'],
      [5, 4, 3, 2, 1],
    ],
    [
      ['Excellent', 'Good', 'Fair', 'Poor'],
      [4, 3, 2, 1],
    ],
    [
      ['Strongly agree', 'Agree', 'Somewhat agree'],
      [7, 6, 5],
    ],
    [
      ['5 - Strongly agree', 'Agree (4)', '3', '6 - Not applicable'],
      [5, 4, 3, null],
    ],
    [
      ['非常同意', '一般', '不同意'],
      [5, 3, 2],
    ],
  ])('in %j reads as %j', async (cells, values) => {
    expect(await valuesOf(cells)).toEqual(values);
  });

  it("follows the programme's words, scale, codes and decimal mark", async () => {
    expect(await valuesOf(['none', 'Lots', 'some'], { likert: [['None', 'some', 'lots']] })).toEqual([1, 3, 2]);
    expect(await valuesOf(AGREEMENT, { scale: { min: 0, max: 4 } })).toEqual([0, 1, 2, 3, 4]);
    expect(await valuesOf(['4', '99', '99.0', 'skip'], { scale: FIVE, notApplicable: ['99', 'Skip'] })).toEqual([
      4,
      null,
      null,
      null,
    ]);
    expect(await valuesOf(['85%'], { scale: { min: 0, max: 1 } })).toEqual([0.85]);
    expect(await valuesOf(['1,234'], { decimal: 'comma' })).toEqual([1.234]);
    expect(await valuesOf(['1,234'], { decimal: 'point' })).toEqual([1234]);
  });

  it.each([
    [['1,234', '12'], /decimals or thousands/],
    [['about 4', '4', '3'], /"about 4" is not a number/],
    [['good', '4.2', '3'], /"good" is not a number/],
    [['4', 'Agree', 'Agree'], /number among answer words/],
    [['4.5 pts', '3'], /not a number/],
    [['12/30', '9/14'], /"12\/30" is not a number/],
    [['Infinity', '4', '3'], /not a number/],
    [['0x10', '4', '3'], /not a number/],
    [['1e300', '4', '3'], /not a number/],
    [['Agre', 'Agree', 'Disagree'], /not a known answer/],
    [['Poor', 'Agree', 'Disagree'], /not on one scale/],
    [['0.85', '90%', '75%'], /no % sign/],
    [['99', '4', '3', '5'], /far from/],
    [['45', ...new Array(12).fill('4.5')], /far from/],
  ])('at the head of %j is rejected', async (cells, cause) => {
    expect(await problemsOf(csv(column(cells), ';'))).toEqual([causeLike(cause, { row: 2, column: 'clarity' })]);
  });

  it("is checked against its own column's scale", async () => {
    const settings = { scale: FIVE, scales: { Pace: { min: 2, max: 10 } }, ratingScale: { min: 0, max: 4 } };
    expect(await problemsOf(withCell(3, 'pace', 9), settings)).toEqual([
      causeLike(/"4.1" is outside the scale 0 to 4/, { row: 2, column: 'overall' }),
      causeLike(/"1.5" is outside the scale 2 to 10/, { row: 5, column: 'pace' }),
    ]);
  });
});

describe('an id', () => {
  const teachersOf = async (ids) =>
    (await read([['teacher', 'a'], ...ids.map((id) => [id, 3])], { minResponses: 1 })).evaluations.map(
      ({ teacher }) => teacher,
    );

  it('stays as it was typed', async () => {
    const ids = ['007', '1e3', '7', 'Nan', '__proto__', 'constructor', 'Ünal', 'معلم', '王'];
    expect(await teachersOf(ids)).toEqual(ids);
  });

  it('is one id however its accents, spaces and spreadsheet marks are written', async () => {
    expect(await teachersOf(['Jos\u00e9 A', 'Jose\u0301\u00a0 A ', '1002.0', '1002', '="007"', '007'])).toEqual([
      '007',
      '1002',
      'José A',
    ]);
  });

  it('is rejected if it is in doubt or ruined', async () => {
    expect(await problemsOf(withCell(3, 'teacher', 't001'))).toEqual([
      causeLike(/row 2 only in letter case/, { row: 3 }),
    ]);
    expect(await problemsOf(withCell(3, 'teacher', '1.23E+11'))).toEqual([causeLike(/rounded/, { row: 3 })]);
  });
});

describe('a column', () => {
  it.each([
    'Student ID',
    'employee_no',
    'CRN',
    'Age',
    'instructorGender',
    'Year of birth',
    'ethnicity',
    'Date',
    'Timestamp',
    'zip',
    'phone',
    'course_type',
    'Q1 SD',
    'Response rate',
    'What is your age in years?',
  ])('headed "%s" is no indicator', async (header) => {
    expect(essence(await read(withColumn(header, (i) => i)))).toEqual(CLEAN);
  });

  it.each([20_260_901, 46_001, 2021, 1_790_000_001])('of values such as %d is no indicator', async (start) => {
    expect(essence(await read(withColumn('x', (i) => start + i)))).toEqual(CLEAN);
  });

  it.each([
    'sUpToDate',
    'Starts on time',
    'Number of papers',
    'Papers per year',
    'Quality of code',
    'Treats all alike whatever their gender',
  ])('headed "%s" is an indicator', async (header) => {
    expect((await read(withColumn(header, (i) => i + 0.5))).indicators.map(({ name }) => name)).toContain(header);
  });

  it('of a personal attribute is an input only if listed, and kept only if audited', async () => {
    const rows = withColumn('age', (i) => 30 + i);
    expect(firstValues(await read(rows, { columns: { indicators: ['age'] } }))).toEqual([31, 32, 33, 34]);
    const audited = await read(rows, { columns: { audit: ['age', 'department'] } });
    expect(audited.indicators).toEqual(CLEAN.indicators);
    expect(audited.evaluations[0]).toMatchObject({ department: 'Physics', attributes: ['31', 'Physics'] });
  });

  it.each([
    [[1.5, 4.8], FIVE],
    [[0.5, 3.9], { min: 0, max: 4 }],
    [[2, 6.5], { min: 1, max: 7 }],
    [[3, 9], { min: 0, max: 10 }],
    [[55, 98], { min: 0, max: 100 }],
    [[0, 0, 3], null],
    [[120, 800], null],
  ])('of %j has the scale %j', async (values, scale) => {
    expect((await read(column(values))).indicators[0].scale).toEqual(scale);
  });
});

describe('grade words', () => {
  it.each([
    [
      ['pass', 'excellent', '', 'good'],
      ['pass', 'good', 'excellent'],
    ],
    [
      ['A', 'B+', 'B-', 'F'],
      ['F', 'B-', 'B+', 'A'],
    ],
    [
      ['Good', 'GOOD', 'Poor'],
      ['Poor', 'Good'],
    ],
  ])('%j are ordered %j', async (ratings, grades) => {
    expect((await read(rated(ratings))).rating).toEqual({ kind: 'grade', grades });
  });

  it('in no known order are categories', async () => {
    const { rating } = await read(rated(['class-1', 'class-0']));
    expect(rating).toEqual({ kind: 'grade', grades: ['class-0', 'class-1'], unordered: true });
  });

  it("take the programme's order and spelling, and no other word", async () => {
    const grades = ['Bronze', 'Silver', 'Gold'];
    const { rating, evaluations } = await read(rated(['gold', 'BRONZE']), { grades });
    expect([rating, evaluations.map((one) => one.rating)]).toEqual([{ kind: 'grade', grades }, ['Gold', 'Bronze']]);
    expect(await problemsOf(rated(['gold', 'tin']), { grades })).toEqual([causeLike(/"tin" is not among/, { row: 3 })]);
  });

  it('are rejected when mixed with numbers or misspelt', async () => {
    expect(await problemsOf(rated(['good', 'pass', 4]))).toEqual([causeLike(/"4"/, { row: 4 })]);
    expect(await problemsOf(rated(['excelent', ...new Array(20).fill('good')]))).toEqual([
      causeLike(/"excelent"/, { row: 2 }),
    ]);
  });
});
