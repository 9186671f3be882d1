import { describe, expect, it } from 'vitest';
import { shuffleIndicators } from '../../../../shared/analysis/explain/importance.ts';
import { findReversals, withNoise } from '../../../../shared/analysis/explain/stability.ts';
import { findingsOf } from '../../../../shared/analysis/findings/findings.ts';
import { columnOf, fromRows, takeRows, zeros } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { variance } from '../../../../shared/numerics/stats.ts';
import { generatedDataset, inWords, resultsOf } from '../../../support/results.ts';

const findingsWith = (adjust, more = {}) =>
  findingsOf(resultsOf(generatedDataset({ teachers: 150, adjust, ...more }), { models: ['linear'] }));
const teachersOf = (rows) => rows.map(({ evaluation }) => evaluation.teacher);

describe('the review lists', () => {
  it('hold the ratings that were mistyped, farthest first', () => {
    const { disputed } = findingsWith((evaluation, teacher) => {
      evaluation.rating -= { 4: 1, 9: 2 }[teacher] ?? 0;
    });
    expect(teachersOf(disputed)).toEqual(['T0010', 'T0005']);
  });

  it('hold a grade word that contradicts the indicators', () => {
    const { disputed } = findingsWith((evaluation, teacher) => {
      inWords(evaluation);
      if (teacher === 6) Object.assign(evaluation, { rating: 'poor', values: evaluation.values.map(() => 4.8) });
    });
    expect(teachersOf(disputed)[0]).toBe('T0007');
  });

  it('hold no rating if the model’s grades are no better than the commonest', () => {
    const results = resultsOf(generatedDataset({ teachers: 150, adjust: inWords }), { models: ['linear'] });
    results.summary.estimate.accuracy = results.summary.estimate.average.accuracy;
    expect(findingsOf(results).disputed).toBeNull();
  });

  it('hold an unrated teacher who is unlike all the rated ones, with the indicator that shows it', () => {
    const { unusual } = findingsWith((evaluation, teacher) => {
      if (teacher === 20) Object.assign(evaluation, { rating: null, values: [3, 1.2, 3, 4, 4, 4] });
    });
    expect(teachersOf(unusual)).toEqual(['T0021']);
    expect(unusual[0]).toMatchObject({ column: 1, value: 1.2 });
  });

  it('find nobody unusual in ordinary data', () => {
    expect(findingsWith(() => {}).unusual).toEqual([]);
  });
});

describe('stability', () => {
  it('adds noise of 1% of the scale, and keeps values on the scale and blanks blank', () => {
    const scale = { min: 0, max: 100 };
    const x = fromRows(Array(5000).fill([50, 100, null]));
    const noisy = withNoise(x, Array(3).fill({ scale, span: scale }), new Random(1));
    expect(Math.sqrt(variance(columnOf(noisy, 0)))).toBeCloseTo(1, 1);
    expect(Math.max(...columnOf(noisy, 1))).toBe(100);
    expect(columnOf(noisy, 2).every(Number.isNaN)).toBe(true);
  });

  it('finds the indicator that lowers a score, unless the programme says that less is better', () => {
    const random = new Random(1);
    const x = { ...zeros(50, 2), data: Float64Array.from({ length: 100 }, () => random.uniform()) };
    const predict = (rows) => columnOf(rows, 0).map((a, i) => a - rows.data[2 * i + 1]);
    const donors = takeRows(
      x,
      Array.from({ length: x.rows }, () => random.below(x.rows)),
    );
    const shuffles = shuffleIndicators(predict, x, donors);
    const [reversal, ...others] = findReversals(x, donors, shuffles, [{}, {}], 0);
    expect([reversal.column, reversal.reversed, others]).toEqual([1, reversal.pairs, []]);
    expect(findReversals(x, donors, shuffles, [{}, { reverse: true }], 0)).toEqual([]);
  });
});
