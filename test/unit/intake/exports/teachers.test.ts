import { describe, expect, it } from 'vitest';
import { nameForTeacher } from '../../../../shared/intake/files/file-name.ts';
import { afterInit, brief, draftOf, lines, readWith, times } from './support.ts';

describe('a name in two columns', () => {
  const file = (header) =>
    lines(`${header},clarity`, 'North,A,5', 'North,A,4', 'North,B,1', 'North,B,2', 'South,A,3', 'South,A,3');
  const PEOPLE = [
    ['North A', '', 2, 4.5],
    ['North B', '', 2, 1.5],
    ['South A', '', 2, 3],
  ];

  it.each([
    ['Surname,Given name', undefined],
    ['Surname,Given name', 'surname'],
    ['instructor_last_name,instructor_first_name', undefined],
    ['left,right', ['left', 'right']],
  ])('headed %s is joined by a draft', async (header, teacher) => {
    expect(brief(await afterInit(file(header), { teacher }))).toEqual(PEOPLE);
  });

  it('is refused if the programme names only the surname, or a part is missing', async () => {
    await expect(readWith('columns: { teacher: Surname }', file('Surname,Given name'))).rejects.toThrow(
      /row 4.*list both "Surname" and "Given name"/,
    );
    await expect(readWith('columns: { teacher: [a, c] }', file('a,b'))).rejects.toThrow(/names "c" for teacher/);
  });

  it("is not guessed where the names are the students'", async () => {
    const { unsettled } = await draftOf(
      lines(
        'Last name,First name,clarity',
        times(6, (i) => `S${i},F${i},4`),
      ),
    );
    expect(unsettled).toEqual([expect.stringContaining("No column looks like the teacher's")]);
  });
});

describe("one teacher's file", () => {
  const FILE = lines('Was clear,Was fair', 'Average,Good', 'Poor,Excellent', 'Excellent,Very poor');

  it('takes the teacher and the term from its name, under a draft of another such file', async () => {
    const { text } = await afterInit(FILE, { name: 'T0001_Fall_2026.csv' });
    const { evaluations } = await readWith(text, FILE, 'physics/T0002_Spring_2027.csv.gz');
    expect(evaluations).toMatchObject([
      { teacher: 'T0002', term: 'Spring_2027', responses: 3, values: [10 / 3, 10 / 3] },
    ]);
  });

  it('is split at the year where the other parts hold the separator too', async () => {
    const { evaluations } = await readWith(
      'fileName: "{course}-{term}"',
      FILE,
      nameForTeacher('intro-to-optics-2026-2.csv', 'T/1 %'),
    );
    expect(evaluations).toMatchObject([
      { teacher: 'T/1 %', course: 'intro-to-optics', section: 'intro-to-optics', term: '2026-2' },
    ]);
  });

  it('is a section of its own under --teacher, so that it replaces no other class', async () => {
    expect(brief(await readWith('', FILE, nameForTeacher('optics.csv', 'T1')))[0].slice(0, 3)).toEqual([
      'T1',
      'optics',
      3,
    ]);
  });

  it('is refused if its name does not fit, or if it names teachers beside --teacher', async () => {
    await expect(readWith('fileName: "{teacher}-{term}"', FILE, 'export.csv')).rejects.toThrow(
      /--teacher ID or set fileName/,
    );
    await expect(readWith('', lines('teacher,a', 'T2,4'), nameForTeacher('a.csv', 'T1'))).rejects.toThrow(
      /without --teacher/,
    );
  });
});

describe('teachers in the headers', () => {
  it.each([
    ['Clear [T01],Clear [T02],Fair [T01],Fair [T02]', 'T01', 'T02'],
    ['Dr. A - Clear,Dr. B - Clear,Dr. A - Fair,Dr. B - Fair', 'Dr. A', 'Dr. B'],
    ['North One [Clear],South Two [Clear],North One [Fair],South Two [Fair]', 'North One', 'South Two'],
  ])('such as %s get the answers of the students who rated them', async (header, first, second) => {
    const file = lines(
      `Timestamp,${header},Course [Workload]`,
      '2026-05-01,5,2,4,1,3',
      '2026-05-02,4,,4,,3',
      '2026-05-03,3,3,1,2,3',
    );
    expect(brief(await afterInit(file))).toEqual([
      [first, '', 3, 4, 3],
      [second, '', 2, 2.5, 1.5],
    ]);
  });

  it('keep a bad cell in its own column and row', async () => {
    const file = lines('a [T01],a [T02]', '4,4', '4,3', '4,x');
    await expect(readWith('headerPattern: "{question} [{teacher}]"', file)).rejects.toThrow(
      /row 4, column "a \[T02\]"/,
    );
  });

  it("are not seen in a grid's rows", async () => {
    const { text } = await draftOf(lines('Teaching [Time Management],Teaching [Course Content]', '4,5'));
    expect(text).not.toContain('headerPattern');
  });
});

describe('ids that differ only in letter case', () => {
  const FILE = lines('teacher,department,responses,a', 'de Wit,Law,10,4.0', 'De Wit,Arts,30,2.0');

  it('are refused with the way to tell two people apart, which works', async () => {
    await expect(readWith('', FILE)).rejects.toThrow(
      /If these are two people, tell them apart: .*department.*columns.teacher/,
    );
    const { evaluations } = await readWith('columns: { teacher: [teacher, department], department: department }', FILE);
    expect(evaluations).toMatchObject([{ teacher: 'De Wit Arts', department: 'Arts' }, { teacher: 'de Wit Law' }]);
  });

  it('are one person if the programme says so', async () => {
    expect(brief(await readWith('ignoreCase: true\nrepeatedRows: pool', FILE))).toEqual([['De Wit', '', 40, 2.5]]);
  });
});
