import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { afterInit, brief, lines, namesOf, readWith, times } from './support.ts';

// T1 got 2, 4, 4, 5, 5 and T2 got 1, 1, 1, 2, 3, 4.
const MEANS = [
  ['T1', '', 5, 4],
  ['T2', '', 6, 2],
];
const COUNTS = [[[2, 1, 4, 2, 5, 2]], [[1, 3, 2, 1, 3, 1, 4, 1]]];
const AGREEMENT = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
const long = (headers) => lines(`teacher,question,${headers}`, 'T1,Clear,0,1,0,2,2', 'T2,Clear,3,1,1,1,');
const wide = (headers) => lines(`teacher,${headers}`, 'T1,0,1,0,2,2', 'T2,3,1,1,1,0');

describe('counts of answers', () => {
  it.each(
    Object.entries({
      'numbered columns': long(times(5, (i) => `Votes ${i + 1}`)),
      'bare numbers': long('1,2,3,4,5'),
      initials: long('SD,D,N,A,SA'),
      'answer words': long(AGREEMENT),
      'words among which is "Average"': long('Very poor,Poor,Average,Good,Excellent'),
      'words numbered best first': long(AGREEMENT.map((word, i) => `${word} (${5 - i})`)),
      'the best answer first, beside N/A and a total': lines(
        `teacher,question,${AGREEMENT.toReversed()},N/A,Total`,
        'T1,Clear,2,2,0,1,0,3,8',
        'T2,Clear,0,1,1,1,3,0,6',
      ),
      'a mean beside them': lines(
        'teacher,question,mean,1,2,3,4,5',
        'T1,Clear,4.0,0,1,0,2,2',
        'T2,Clear,2.0,3,1,1,1,0',
      ),
      'one question in stars': wide(times(5, (i) => `${i + 1} star${i ? 's' : ''}`)),
      "the question in each column's header": wide(AGREEMENT.map((word) => `Clear: ${word}`)),
      'the question in a row above': lines(
        'teacher,Clear,,,,,Clear',
        `,${AGREEMENT},Mean`,
        'T1,0,1,0,2,2,',
        'T2,3,1,1,1,0,',
      ),
      'a row per answer': lines(
        'teacher,question,answer,count',
        ['Disagree,1', 'Agree,2', 'Strongly agree,2', 'N/A,7'].map((row) => `T1,Clear,${row}`),
        ['Agree,1', 'Neutral,1', 'Disagree,1', 'Strongly disagree,3'].map((row) => `T2,Clear,${row}`),
      ),
    }),
  )('in %s give the means, with and without a draft', async (_, file) => {
    for (const dataset of [await readWith('', file), await afterInit(file)]) {
      expect(brief(dataset).map((row) => row.slice(0, 4))).toEqual(MEANS);
      expect(dataset.evaluations.map(({ counts }) => counts.slice(0, 1))).toEqual(COUNTS);
      expect(dataset.evaluations[0].spread[0]).toBeCloseTo(Math.sqrt(6 / 4), 12);
    }
  });

  it('under any headers are named by the programme, and a draft finds their question', async () => {
    expect(brief(await readWith('columns: { counts: [e, d, c, b, a] }', long('e,d,c,b,a')))).toEqual(MEANS);
    const rows = ['T1,Was it clear,0,1,0,2,2', 'T2,Was it clear,3,1,1,1,0'];
    const dataset = await afterInit(lines('teacher,Aspect,n1,n2,n3,n4,n5', rows));
    expect([namesOf(dataset), brief(dataset)]).toEqual([['Was it clear'], MEANS]);
  });

  it('under unknown headers are never averaged as if the rows were students', async () => {
    const file = lines('teacher,question,v,w,x,y,z', 'T1,Clear,0,1,0,2,2', 'T1,Kind,3,1,1,1,0');
    await expect(readWith('', file)).rejects.toThrow(/each row seems to be one question.*columns.counts/);
  });

  it('in percent give a mean, but no number of students', async () => {
    const file = lines('teacher,question,1,2,3,4,5', 'T1,Clear,0,20,0,40,40', 'T2,Clear,50,0,50,0,0');
    expect(brief(await readWith('', file))).toEqual(MEANS.map((row) => row.with(2, null)));
    const partly = await readWith('', `${file}T3,Clear,0,0,0,90,0\n`);
    expect(brief(partly)[2]).toEqual(['T3', '', null, 4]);
  });

  it('give way to a stated mean that they do not bear out', async () => {
    const { evaluations } = await readWith('', lines('teacher,question,mean,1,2,3,4,5', 'T1,Clear,4.0,2,2,0,1,0'));
    expect([evaluations[0].values, evaluations[0].counts]).toEqual([[4], undefined]);
  });

  it('are not seen in numbered items', async () => {
    expect(namesOf(await readWith('', wide('N1,N2,N3,N4,N5')))).toHaveLength(5);
  });

  it('are refused by cell if one is no count, and if a question comes twice', async () => {
    const file = long('1,2,3,4,5');
    await expect(readWith('', file.replace('3,1,1', '-3,1,1'))).rejects.toThrow(
      /row 3, column "1": "-3" is not a count/,
    );
    await expect(readWith('', `${file}T1,Clear,1,1,1,1,1\n`)).rejects.toThrow(
      /row 4: this repeats the evaluation in row 2/,
    );
  });

  it('give what the single responses give', async () => {
    const answers = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 30 });
    const property = fc.asyncProperty(answers, async (given) => {
      const tally = times(5, (i) => given.filter((answer) => answer === i + 1).length);
      const single = lines(
        'teacher,a,overall',
        given.map((answer) => `T1,${answer},${answer}`),
      );
      const counted = lines('teacher,question,1,2,3,4,5', `T1,a,${tally}`, `T1,overall,${tally}`);
      const [[a], [b]] = [(await readWith('', single)).evaluations, (await readWith('', counted)).evaluations];
      const packed = tally.flatMap((count, i) => (count ? [i + 1, count] : []));
      for (const one of [a, b]) {
        expect(one).toMatchObject({
          responses: given.length,
          ratingResponses: given.length,
          counts: [packed],
          ratingCounts: packed,
        });
      }
      expect([b.values[0], b.spread[0], b.ratingSpread]).toEqual(
        [a.values[0], a.spread[0], a.ratingSpread].map((value) => expect.closeTo(value, 12)),
      );
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });
});
