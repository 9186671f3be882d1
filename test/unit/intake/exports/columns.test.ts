import { describe, expect, it } from 'vitest';
import { afterInit, brief, draftOf, lines, namesOf, readWith, times } from './support.ts';

/** Twelve sections with three items, and one more column. */
const survey = (header, cellIn) =>
  lines(
    `teacher,responses,a,b,c,${header}`,
    times(12, (i) => `T${10 + i},${10 + i},${3 + i / 8},${4.9 - i / 8},4.25,${cellIn(i)}`),
  );

describe('bookkeeping', () => {
  it.each([
    ['Sort order', (i) => 1 + (i % 4)],
    ['Longitude', (i) => 4.5 + i / 100],
    ['Number of Students Invited', (i) => 40 + i],
    ['Forms requested', (i) => 40 + i],
    ['Completion rate', (i) => `${50 + i}%`],
    ['The lecturer explained things clearly - SD', (i) => 0.5 + i / 10],
    ['perc_evaluating', (i) => 50.5 + i],
    ['Department mean', () => 4.1],
    ['GPA received', (i) => 2.5 + i / 10],
  ])('headed "%s" is no indicator, even without a draft', async (header, cellIn) => {
    expect(namesOf(await readWith('', survey(header, cellIn)))).toEqual(['a', 'b', 'c']);
  });

  it.each([
    ['Einladungen', (i) => 30 + 3 * i, 'not on the scale of the other items'],
    ['Hours', (i) => 2.5 + i / 2, 'on a longer scale than the other items'],
    ['Geschl', (i) => 1 + (i % 2), 'whole numbers among averages'],
    ['x', (i) => i / 12, 'a yes-or-no code, or a share'],
    ['Course difficulty', (i) => 2.1 + i / 8, 'more is not clearly better'],
    ['National ranking', (i) => 1 + (i % 5), 'a rank'],
    ['Table position', (i) => (i < 9 ? i + 1 : '10-12'), 'a rank'],
  ])('headed "%s" is left out of a draft, with the reason', async (header, cellIn, reason) => {
    const { names, text, programme } = await afterInit(survey(header, cellIn));
    expect([names, programme.scale]).toEqual([['a', 'b', 'c'], { min: 1, max: 5 }]);
    expect(text).toContain(`# - ${header}  # ${reason}`);
  });

  it("that is the same for a whole class is left out of a draft of students' rows", async () => {
    const rows = times(15, (i) => `T${i % 5},${1 + (i % 3)},${1 + (i % 4)},${5 - (i % 2)},${1 + (i % 5)}`);
    expect((await afterInit(lines('teacher,a,b,c,ECTS', rows))).names).toEqual(['a', 'b', 'c']);
  });

  it('such as a rank never outweighs the points', async () => {
    const { names, evaluations } = await afterInit(
      lines(
        'teacher,Dept rank,Points',
        times(4, (i) => `T${i},${i + 1},${90 - 5 * i}`),
      ),
    );
    expect([names, evaluations.map(({ values }) => values)]).toEqual([['Points'], [[90], [85], [80], [75]]]);
  });

  it('is an indicator if the programme lists it', async () => {
    expect(
      namesOf(
        await readWith(
          'columns: { indicators: [Sort order] }',
          survey('Sort order', () => 3),
        ),
      ),
    ).toEqual(['Sort order']);
  });
});

describe('a draft of a file with faulty cells', () => {
  it('counts a rare code as no answer', async () => {
    const { programme, evaluations } = await afterInit(survey('d', (i) => ['skipped', 99][i] ?? 4.5));
    expect([programme.notApplicable, evaluations.slice(0, 3).map(({ values }) => values[3])]).toEqual([
      expect.arrayContaining(['skipped']),
      [null, null, 4.5],
    ]);
  });

  it('leaves out a column with many, and quotes one', async () => {
    const { names, text } = await afterInit(survey('d', (i) => (i % 2 ? `about ${i}` : 4.5)));
    expect(names).toEqual(['a', 'b', 'c']);
    expect(text).toContain('# - d  # "about 1" is not a number');
  });

  it('never drops an unknown answer word, and says what it could not settle', async () => {
    const { text, unsettled } = await draftOf(
      lines(
        'teacher,a',
        times(9, (i) => `T1,${i ? 'Agree' : 'Mostly agree'}`),
      ),
    );
    expect(unsettled).toEqual([expect.stringMatching(/row 2.*"Mostly agree".*likert/)]);
    expect(text).toContain(`#   - ${unsettled[0]}`);
    expect(text).not.toMatch(/^notApplicable/m);
  });
});

it('a number beside an unusual label is an answer, unless the label is a category', async () => {
  const dataset = await readWith(
    '',
    lines('teacher,a,Stage', 'T1,5 (Very effective),1 - Freshman', 'T2,2 (Not effective),2 - Senior'),
  );
  expect(dataset.evaluations.map(({ values }) => values)).toEqual([[5], [2]]);
});

describe('a value with a suffix', () => {
  const file = (first, second) => lines('teacher;question;value', `T1;pace;${first}`, `T2;pace;${second}`);

  it.each([
    ['3.75 / 75.00', '2.00 / 40.00'],
    ['3,75/5', '2/5'],
    ['3.75 out of 7', '2 out of 7'],
    ['3.75 (75%)', '2 (40%)'],
    ['3.75 ± 0.4', '2 ± 1'],
    ['3.75 pts.', '2 pts.'],
    ['3.75 points', '2 points'],
  ])('such as %s is its first number', async (first, second) => {
    expect(brief(await readWith('', file(first, second))).map((row) => row[3])).toEqual([3.75, 2]);
  });

  it('is quoted with its row if the numbers could be a fraction', async () => {
    await expect(readWith('', file('3.5 / 12.5', '2.5 / 20.5'))).rejects.toThrow(
      /row 2, column "value": "3.5 \/ 12.5" is not a number/,
    );
  });
});
