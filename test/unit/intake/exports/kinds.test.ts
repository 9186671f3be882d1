import { describe, expect, it } from 'vitest';
import { afterInit, brief, lines, readWith, times } from './support.ts';

const SURVEY_PROGRAMME =
  'columns: { teacher: Instructor, section: Sec, responses: Forms, indicators: [a, b, peer], audit: [gender] }';

describe('a roster', () => {
  const person = (teacher, department, chairs) => ({
    teacher,
    department,
    chairs,
    email: `${teacher}@example.edu`,
    name: `Name ${teacher}`,
  });

  it.each([
    ['yes', 'no', ''],
    ['Physics', '', ''],
    ['T1', 'T1', ''],
    ['', 't1@EXAMPLE.edu', ''],
  ])('names its chairs as %j, %j', async (...chairs) => {
    const rows = ['Physics', 'physics', 'Law'].map(
      (department, i) => `T${i + 1},Name T${i + 1},T${i + 1}@example.edu,${department},${chairs[i]},F,${100 + i}`,
    );
    const file = lines('teacher,Full name,E-mail,department,chair,gender,office', rows);
    for (const yaml of ['', SURVEY_PROGRAMME]) {
      const { people, evaluations, reading } = await readWith(yaml, file);
      expect(people).toMatchObject([
        person('T1', 'Physics', ['Physics']),
        person('T2', 'Physics', []),
        person('T3', 'Law', []),
      ]);
      expect([evaluations, reading.kind, people[0].attributes]).toEqual([[], 'roster', yaml ? ['F'] : []]);
    }
  });

  it('keeps every email of a large university', async () => {
    const { people } = await readWith(
      '',
      lines(
        'teacher,email',
        times(3000, (i) => `T${i},t${i}@example.edu`),
      ),
    );
    expect(new Set(people.map(({ email }) => email)).size).toBe(3000);
  });

  it.each([
    ['T2,T1@example.edu', /row 3.*row 2 has this email for another teacher/],
    ['T2,a@example.edu; b@example.edu', /row 3.*not one email address/],
    [',t2@example.edu', /row 3.*teacher is missing/],
  ])('with the row %s is refused', async (row, message) => {
    await expect(readWith('', lines('teacher,email', 'T1,t1@example.edu', row))).rejects.toThrow(message);
  });

  it.each([
    lines('teacher,email,How was it', 'T1,s1@example.edu,Splendid', 'T1,s2@example.edu,Dull'),
    lines('Timestamp,teacher,email,How was it', '2026-05-01,T1,s1@example.edu,Splendid'),
  ])("is never made of students' rows whose answers are unknown (%#)", async (file) => {
    await expect(readWith('', file)).rejects.toThrow(/no column of numbers or answers/);
  });
});

describe("another source beside the programme's survey", () => {
  it('may hold ratings alone, by a panel that signs them or not', async () => {
    for (const file of [
      lines('teacher,expert,overall', 'T1,E1,4', 'T1,E2,5'),
      lines('teacher,overall', 'T1,4', 'T1,5'),
    ]) {
      const { reading, indicators, evaluations } = await readWith(SURVEY_PROGRAMME, file);
      expect([reading.kind, indicators]).toEqual(['ratings', []]);
      expect(evaluations).toEqual([expect.objectContaining({ teacher: 'T1', rating: 4.5, responses: null })]);
      expect(evaluations[0].withheld).toBeUndefined();
    }
  });

  it('may hold some of the indicators, and no sections or responses', async () => {
    expect(brief(await readWith(SURVEY_PROGRAMME, lines('teacher,peer', 'T1,4')))).toEqual([['T1', '', null, 4]]);
  });

  it('is not the survey with its responses missing or renamed', async () => {
    for (const file of [lines('Instructor,Sec,a,b,peer', 'T1,A,4,4,4'), lines('Instructor,Sec,Evals,a', 'T1,A,3,4')]) {
      await expect(readWith(SURVEY_PROGRAMME, file)).rejects.toThrow(/names "Forms" for responses/);
    }
  });

  it("holds a question under its alias, on that question's scale", async () => {
    const yaml = 'columns: { indicators: [a] }\nscales: { a: [1, 3] }\nquestions: { a: { aliases: [Clarity] } }';
    await expect(readWith(yaml, lines('teacher,2. Clarity', 'T1,4'))).rejects.toThrow(/outside the scale 1 to 3/);
  });
});

describe('comments', () => {
  const rows = ['T1,5,"Too fast\nat times"', 'T1,1,N/A', 'T2,4,Fine', 'T1,3,Clear notes'];
  const HEADER = 'teacher,a,Any comments';

  it("are kept in an order that says nothing of the rows'", async () => {
    for (const ordered of [rows, rows.toReversed()]) {
      const { comments, evaluations } = await readWith('columns: { comments: [Any comments] }', lines(HEADER, ordered));
      expect(comments.map(({ teacher, text }) => [teacher, text])).toEqual([
        ['T1', 'Clear notes'],
        ['T1', 'Too fast\nat times'],
        ['T2', 'Fine'],
      ]);
      expect(JSON.stringify(evaluations)).not.toContain('notes');
    }
  });

  it('are offered by a draft, and not kept until someone agrees', async () => {
    const { text, ...dataset } = await afterInit(lines(HEADER, rows));
    expect(text).toContain('# comments: [Any comments]');
    expect(text + JSON.stringify(dataset)).not.toContain('Clear notes');
  });
});

it.each(['columns: { audit: [enrolled] }', 'columns: { enrolled: Class size, audit: [Class size] }'])(
  'the enrolment is an audited attribute too under %s',
  async (yaml) => {
    const { evaluations } = await readWith(yaml, lines('teacher,Class size,a', 'T1,40,4'));
    expect(evaluations).toMatchObject([{ enrolled: 40, attributes: ['40'], values: [4] }]);
  },
);
