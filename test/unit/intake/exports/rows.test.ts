import { describe, expect, it } from 'vitest';
import { inTimeOrder } from '../../../../shared/domain/term.ts';
import { afterInit, brief, draftOf, lines, namesOf, readWith, times } from './support.ts';

describe('a header that comes late', () => {
  it.each([4, 200])('after %d rows holds for them too', async (count) => {
    const file = (teacher) =>
      lines(
        times(count, (i) => `Optics;T${1000 + i};9;4,5;3`),
        `title;${teacher};responses;a;b`,
        'Heat;T0001;7;2;1',
      );
    for (const dataset of [await readWith('', file('teacher')), await afterInit(file('Lecturer'))]) {
      expect(dataset.evaluations).toHaveLength(count + 1);
      expect(brief(dataset).slice(0, 2)).toEqual([
        ['T0001', '', 7, 2, 1],
        ['T1000', '', 9, 4.5, 3],
      ]);
    }
  });

  it('after a block of titles leaves them titles', async () => {
    const file = lines('Term,2026,Fall', 'Form,12,revised', 'Printed,3,May', 'teacher,a,b', 'T1,4,3');
    expect(brief(await readWith('', file))).toEqual([['T1', '', null, 4, 3]]);
  });

  it('or never is drafted for a person to fill in', async () => {
    const file = lines(times(4, (i) => `T${i},FA25,${10 + i},4.25`));
    const { text, unsettled } = await draftOf(file);
    expect(unsettled).toEqual([expect.stringContaining('no header row')]);
    const { evaluations } = await readWith(text.replace('column 3, column 4', 'responses, clarity'), file);
    expect(evaluations).toMatchObject(
      times(4, (i) => ({ teacher: `T${i}`, term: 'FA25', responses: 10 + i, values: [4.25] })),
    );
  });

  it('or with a gap lets the programme name the column by its position', async () => {
    expect(brief(await readWith('columns: { indicators: [a, column 3] }', lines('teacher,a,', 'T1,4,3')))).toEqual([
      ['T1', '', null, 4, 3],
    ]);
  });
});

describe('rows that would stop the file', () => {
  const HEADER = 'teacher,term,section,responses,a';
  const SOUND = times(20, (i) => `T${10 + i},2026 Fall,S${i},12,4.1`);

  it.each([
    ['no teacher', '-,2026 Fall,S99,12,oops', 'having no teacher'],
    ['no term', 'T99,,S99,12,4.1', 'the programme says'],
    ['a cell too many', 'T99,2026 Fall,S99,12,4,1', 'the programme says'],
  ])('for %s are refused, and skipped and listed under a draft', async (_, row, reason) => {
    const file = lines(HEADER, SOUND.toSpliced(2, 0, row));
    await expect(readWith('', file)).rejects.toThrow(/row 4/);
    const { evaluations, notes } = await afterInit(file);
    expect(evaluations).toHaveLength(20);
    expect(notes).toContain(`Skipped as ${reason}: row 4.`);
  });

  it('are skipped by number only in the file that the programme names', async () => {
    const [yaml, file] = ['skip: { rows: { export.csv: [2, 3] } }', lines(HEADER, SOUND)];
    expect((await readWith(yaml, file)).evaluations).toHaveLength(18);
    expect((await readWith(yaml, file, 'other.csv')).evaluations).toHaveLength(20);
  });

  it('as subtotals without a teacher are skipped, whatever their label', async () => {
    const file = (label) =>
      lines(
        'Lecturer,Course,Responses,a',
        'T1,Optics,10,4.5',
        `,${label} 2025,10,4.5`,
        'T2,Heat,30,3.1',
        'T3,Waves,10,3.5',
        `,${label} 2026,40,3.2`,
      );
    for (const label of ['All of', 'Whole year']) {
      const dataset = await afterInit(file(label));
      expect(brief(dataset).map((row) => row[2])).toEqual([10, 30, 10]);
      expect(dataset.notes).toContainEqual(expect.stringMatching(/^Skipped .*rows 3, 6\.$/));
    }
  });

  it('are not skipped by a draft if they may continue the row above', async () => {
    const file = lines('teacher,section,a', 'T1,A,4.1', ',B,4.2', 'T2,A,3.1', ',B,3.2');
    const { text, unsettled } = await draftOf(file);
    expect([text.includes('withoutTeacher: true\n\n'), unsettled[0]]).toEqual([
      false,
      expect.stringContaining('fillDown: [teacher]'),
    ]);
    expect(brief(await readWith('fillDown: [teacher]', file)).map(([teacher]) => teacher)).toEqual([
      'T1',
      'T1',
      'T2',
      'T2',
    ]);
  });
});

describe('rows that repeat an evaluation', () => {
  const averages = times(8, (i) => `T${i % 2},${'ABCD'[i >> 1]},${20 + i},${3.13 + i / 8},4.27`);

  it('are never taken for students if they are averages, and a draft tells them apart', async () => {
    await expect(readWith('', lines('teacher,Kind,Zahl,a,b', averages))).rejects.toThrow(/look like averages/);
    const { evaluations, names } = await afterInit(lines('Instructor,Sect,Surveys Returned,a,b', averages));
    expect([evaluations.length, evaluations.reduce((total, one) => total + one.responses, 0), names]).toEqual([
      8,
      188,
      ['a', 'b'],
    ]);
    expect((await afterInit(lines('teacher,Kind,responses,a,b', averages))).programme.columns.section).toBe('Kind');
  });

  it('are students with a slider, where a timestamp shows it', async () => {
    expect(brief(await afterInit(lines('Timestamp,teacher,a', '2026-05-01,T1,3.1', '2026-05-02,T1,4.3')))).toEqual([
      ['T1', '', 2, 3.7],
    ]);
  });

  it('are not students because a column counts the students', async () => {
    const file = lines('teacher,StudentNumber,a', 'T1,30,3.1', 'T1,12,4.3');
    expect((await afterInit(file)).programme.repeatedRows).toBe('pool');
  });

  it('are pooled by their responses if nothing tells them apart', async () => {
    const file = lines(
      'teacher,course,responses,enrolled,a,overall',
      'T1,Optics,15,20,3.0,2',
      'T1,Optics,5,9,5.0,4',
      'T2,Heat,9,9,4.1,4',
    );
    await expect(readWith('', file)).rejects.toThrow(/set repeatedRows to pool/);
    expect((await afterInit(file)).evaluations[0]).toMatchObject({
      responses: 20,
      enrolled: 29,
      values: [3.5],
      rating: 2.5,
    });
  });

  it('are told apart by a subject, a course number and a section under short headers', async () => {
    const rows = ['T1,PHY,101,01,10,4.1', 'T1,PHY,101,02,11,4.2', 'T1,MAT,101,01,12,4.3', 'T2,MAT,205,01,13,4.4'];
    const { evaluations } = await afterInit(lines('INSTR,SUBJ,CRS,SEC,FORMSRETURNED,a', rows));
    expect(evaluations.map(({ section, course, responses }) => [section, course, responses])).toEqual([
      ['MAT 101-01', 'MAT 101', 12],
      ['PHY 101-01', 'PHY 101', 10],
      ['PHY 101-02', 'PHY 101', 11],
      ['MAT 205-01', 'MAT 205', 13],
    ]);
  });

  it('keep two groups of one course apart, and a run without a draft says that it pooled them', async () => {
    const file = lines('teacher,Course ID,Group ID,a', 'T1,C1,C1a,5', 'T1,C1,C1a,4', 'T1,C1,C1b,1', 'T1,C1,C1b,2');
    const dataset = await afterInit(file);
    expect(brief(dataset)).toEqual([
      ['T1', 'C1a', 2, 4.5],
      ['T1', 'C1b', 2, 1.5],
    ]);
    expect(dataset.evaluations[0].course).toBe('C1');
    expect((await readWith('', file)).notes).toContainEqual(expect.stringMatching(/pooled.*"Group ID"/));
  });
});

describe('a renumbered question', () => {
  it.each([
    lines(
      'teacher,Q1. Fair & clear,Q2. Prompt,Q3. Kind',
      'T1,4,3,2',
      'teacher,Q1. Kind,Q2. Fair &amp; clear,Q3. Prompt',
      'T2,1,5,2',
    ),
    lines(
      'teacher,question,value',
      'T1,Q1. Fair & clear,4',
      'T1,Q2. Prompt,3',
      'T1,Q3. Kind,2',
      'T2,Q1. Kind,1',
      'T2,Q2. Fair &amp; clear,5',
      'T2,Q3. Prompt,2',
    ),
  ])('stays one indicator (%#)', async (file) => {
    const dataset = await readWith('', file);
    expect(namesOf(dataset)).toEqual(['Q1. Fair & clear', 'Q2. Prompt', 'Q3. Kind']);
    expect(dataset.evaluations[1].values).toEqual([5, 2, 1]);
  });

  it('is not assumed where one row answers both', async () => {
    expect(namesOf(await readWith('', lines('teacher,1. Clarity,2. Clarity', 'T1,4,3')))).toHaveLength(2);
  });
});

it('terms in two-letter codes go by time', async () => {
  const terms = ['FA08', 'WI09', 'SP09', 'SU09', 'FA09'];
  const { evaluations } = await readWith(
    '',
    lines('teacher,term,a', terms.map((term, i) => `T1,${term},${1 + i}`).reverse()),
  );
  const valueIn = (term) => evaluations.find((one) => one.term === term).values[0];
  expect(
    inTimeOrder(
      evaluations.map(({ term }) => term),
      {},
    ).map(valueIn),
  ).toEqual([1, 2, 3, 4, 5]);
});
