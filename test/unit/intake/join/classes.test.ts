import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { join, lines, namesIn } from './support.ts';

describe('a team-taught section', () => {
  const withTeam = (team) => `teacher,section,clarity\nT1,A,4.5\nT2,B,3.5\n"${team}",C,2.5\n`;

  it.each(['T1; T2', 'T2;t1', 'T1 & T2', 'T1, T2', 'T1 / T2', 'T1 and T2'])(
    'credits each teacher of %j',
    async (team) => {
      const joined = await join({ survey: withTeam(team) });
      expect(lines(joined)).toEqual([
        'T1 A: 4.5 -> null',
        'T1 C: 2.5 -> null',
        'T2 B: 3.5 -> null',
        'T2 C: 2.5 -> null',
      ]);
      expect(joined.dataset.evaluations.map(({ teamSize }) => teamSize)).toEqual([undefined, 2, undefined, 2]);
    },
  );

  it('is not seen in a surname and a first name', async () => {
    expect(lines(await join({ survey: withTeam('Surname, T1') }))[0]).toBe('Surname, T1 C: 2.5 -> null');
  });

  it("is pooled by responses with a teacher's own row, where there are no sections", async () => {
    const joined = await join({ survey: 'teacher,responses,clarity\nT1,30,4.5\nT1; T2,10,2.5\n' });
    expect(lines(joined)).toEqual(['T1: 4 -> null', 'T2: 2.5 -> null']);
  });
});

describe('cross-listed sections', () => {
  const SMALL = 'teacher,section,responses,enrolled,clarity\nT1,PHY1,3,5,4.5\nT1,AST1,2,4,3.5\nT2,PHY1,3,5,2.5\n';

  it('are pooled before the least number of responses applies', async () => {
    const { dataset } = await join({ SMALL }, 'crossListed: [PHY1, AST1]');
    expect(dataset.evaluations).toMatchObject([
      { teacher: 'T1', section: 'AST1+PHY1', responses: 5, enrolled: 9, values: [4.1] },
      { teacher: 'T2', section: 'PHY1', withheld: 'fewer than 5 responses' },
    ]);
    expect(dataset.evaluations[0].withheld).toBeUndefined();
  });

  it('pair up by section number where courses are listed', async () => {
    const survey = 'teacher,course,section,responses,clarity\nT1,PHY,01,6,4.5\nT1,AST,1,6,3.5\nT1,PHY,02,6,2.5\n';
    const joined = await join({ survey }, 'columns: { course: course }\ncrossListed: [[PHY, AST]]');
    expect(lines(joined)).toEqual(['T1 AST-1+PHY-01: 4 -> null', 'T1 PHY-02: 2.5 -> null']);
  });

  it('give what their students would have given as one class', async () => {
    const answer = fc.tuple(
      fc.constantFrom('PHY', 'AST'),
      fc.integer({ min: 1, max: 5 }),
      fc.constantFrom(1, 4, 5, ''),
      fc.integer({ min: 1, max: 5 }),
    );
    const property = fc.asyncProperty(fc.array(answer, { minLength: 6, maxLength: 20 }), async (drawn) => {
      const answers = [['PHY', 2, 3, 4], ['AST', 5, 1, 2], ...drawn];
      const table = (sectionOf) => [
        ['teacher', 'section', 'a', 'b', 'overall'],
        ...answers.map(([section, ...rest]) => ['T1', sectionOf(section), ...rest]),
      ];
      const yaml = 'scale: [1, 5]\ncrossListed: [PHY, AST]';
      const [pooled, whole] = [
        await join({ survey: table(String) }, yaml),
        await join({ survey: table(() => 'AST+PHY') }, yaml),
      ];
      const rounded = ({ dataset }) =>
        JSON.parse(
          JSON.stringify(dataset.evaluations, (_, value) =>
            typeof value === 'number' ? Number(value.toFixed(9)) : value,
          ),
        );
      expect(rounded(pooled)).toEqual(rounded(whole));
    });
    await fc.assert(property, { seed: 2, numRuns: 40 });
  });
});

describe('a small class', () => {
  const ANSWERS = [
    ['teacher', 'clarity', 'overall', 'remarks'],
    ...['e', 'b', 'd', 'a', 'c'].map((word, i) => ['T1', 4, i < 4 ? '' : 2, `words ${word}`]),
    ['T2', 3, 1, 'alone'],
  ];

  it("shows neither one student's overall answer nor their comment", async () => {
    const { dataset, comments } = await join({ ANSWERS }, 'columns: { comments: [remarks] }');
    expect(dataset.evaluations.map(({ rating, ratingCounts }) => [rating, ratingCounts])).toEqual([
      [null, undefined],
      [null, undefined],
    ]);
    expect(comments.map(({ text }) => text.at(-1))).toEqual(['a', 'b', 'c', 'd', 'e']);
    expect(JSON.stringify(dataset)).not.toMatch(/words [a-e]|alone/);
  });

  it('hides its overall answer in a file of averages too', async () => {
    expect(lines(await join({ survey: 'teacher,responses,a,overall\nT1,1,4,2\nT2,10,3.5,3.6\n' }))).toEqual([
      'T1: 4 -> null',
      'T2: 3.5 -> 3.6',
    ]);
  });

  it('is not judged on a question that only one or two of a class answered', async () => {
    const survey = [
      ['teacher', 'a', 'b', 'c'],
      ...[1, 2, 3, 4, 5].map((i) => ['T1', 4, i <= 2 ? 1 : '', i <= 3 ? 5 : '']),
    ];
    const joined = await join({ survey, seen: 'teacher,rapport\nT1,3\nT1,4\n' });
    expect([namesIn(joined), lines(joined)]).toEqual([['a', 'c', 'rapport'], ['T1: 4,5,3.5 -> null']]);
  });

  it('is withheld under the least response rate', async () => {
    const { dataset } = await join(
      { survey: 'teacher,responses,enrolled,a\nT1,9,50,4.5\nT2,10,50,3.5\n' },
      'minResponseRate: 20%',
    );
    expect(dataset.evaluations.map(({ withheld }) => withheld)).toEqual(['a response rate under 20%', undefined]);
  });
});
