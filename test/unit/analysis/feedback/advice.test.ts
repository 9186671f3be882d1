import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { advise } from '../../../../shared/analysis/feedback/advice.ts';
import { published } from '../../../support/pages.ts';
import { generatedDataset, resultsOf, SCALE, unrated } from '../../../support/results.ts';

const question = (name, more = {}) => ({
  name,
  label: name,
  scale: SCALE,
  direction: {},
  step: 0.2,
  effect: 0.5,
  ...more,
});
const comparison = (own, averages, responses = null) => ({
  department: '',
  answers: own.map((mean) => (mean === null ? null : { mean, responses, spread: null, counts: null })),
  averages,
});

function adviceOn(questions, ...comparisons) {
  const { strengths, improvements } = advise(questions, comparisons, SCALE);
  return [strengths, improvements].map((points) => points.map((point) => point.question.name).join(''));
}

describe('advice', () => {
  it('gives at most three of each, the improvements by what reaching the average is worth', () => {
    const questions = [...'abcdefgh'].map((name) => question(name, name === 'h' ? { effect: 2 } : {}));
    const own = [4.3, 4.9, 4.5, 4.4, 3, 3.5, 3.7, 3.6];
    expect(adviceOn(questions, comparison(own, Array(8).fill(4)))).toEqual(['bcd', 'hef']);
  });

  it.each([
    ['a gain of 0.01', { effect: 0.02 }, 3.5, 4],
    ['an indicator without a direction', { direction: null }, 2, 4],
    ['an indicator whose average is not shown', {}, 2, null],
    ['a blank', {}, null, 4],
    ['a difference of under half a standard deviation', {}, 3.85, 4],
    ['a value that only a quirk of the model would reward lowering', { effect: -1 }, 3, 4],
    ['1.43 of 5, even where the average is lower still', {}, 1.43, 1.1],
  ])('says nothing about %s', (_, more, own, average) => {
    expect(adviceOn([question('a', more)], comparison([own], [average]))).toEqual(['', '']);
  });

  it('takes a small class’s difference for chance, and a large one’s for real', () => {
    expect([5, 100].map((responses) => adviceOn([question('a')], comparison([3.6], [4], responses))[1])).toEqual([
      '',
      'a',
    ]);
  });

  it('does not trust five students for happening to agree', () => {
    const answers = [{ mean: 3.6, responses: 5, spread: 0.1, counts: null }];
    expect(adviceOn([question('a')], { department: '', answers, averages: [4] })).toEqual(['', '']);
  });

  it('follows an indicator where lower is better, and one with a best value', () => {
    const questions = [question('a', { direction: { reverse: true } }), question('b', { direction: { best: 3 } })];
    expect(adviceOn(questions, comparison([1.5, 3.1], [2.5, 3.8]))).toEqual(['ab', '']);
    expect(adviceOn(questions, comparison([3.5, 1.5], [2.5, 3.8]))).toEqual(['', 'ab']);
  });

  it('never praises a value below the average, nor lists a question twice, in any departments', async () => {
    const marks = fc.array(
      fc.integer({ min: 10, max: 50 }).map((tenths) => tenths / 10),
      { minLength: 4, maxLength: 4 },
    );
    const questions = [...'abcd'].map((name) => question(name));
    await fc.assert(
      fc.property(fc.array(fc.tuple(marks, marks), { minLength: 1, maxLength: 3 }), (departments) => {
        const { strengths, improvements } = advise(
          questions,
          departments.map(([own, usual]) => comparison(own, usual)),
          SCALE,
        );
        for (const { value, average } of strengths) expect(value).toBeGreaterThan(average);
        for (const { value, average } of improvements) expect(value).toBeLessThan(average);
        const names = [...strengths, ...improvements].map((point) => point.question.name);
        expect(new Set(names).size).toBe(names.length);
      }),
      { seed: 1 },
    );
  });
});

describe('a question’s effect', () => {
  const effects = (shape, settings = {}) =>
    published(resultsOf(generatedDataset(shape), settings)).summary.questions.map(({ effect }) => effect);

  it('is its weight in a mean', () => {
    expect(effects({ adjust: unrated })).toEqual(Array(6).fill(expect.closeTo(1 / 6, 6)));
  });

  it('is near its weight in the generated ratings', () => {
    expect(effects({ teachers: 300 }, { models: ['linear'] })).toEqual(
      [0.6, 0.35, 0.2, 0, 0, 0].map((weight) => expect.closeTo(weight, 0.8)),
    );
  });
});
