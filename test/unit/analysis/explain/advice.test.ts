import { describe, expect, it } from 'vitest';
import { roundNumber } from '../../../../shared/analysis/explain/precision.ts';
import { indicatorProfiles } from '../../../../shared/analysis/explain/profiles.ts';
import { advise, leversOf } from '../../../../shared/analysis/feedback/advice.ts';
import { fromRows, range, rowOf } from '../../../../shared/numerics/matrix.ts';
import { dot } from '../../../../shared/numerics/stats.ts';
import { generatedDataset, resultsOf, SCALE } from '../../../support/results.ts';

const lever = (more = {}) => ({ scale: SCALE, span: SCALE, direction: {}, sign: 1, step: 0.2, whole: false, ...more });
const linear = (weights) => (x) => Float64Array.from(range(x.rows), (i) => dot(rowOf(x, i), weights));
const adviceFor = (weights, own, peers, levers = weights.map(() => lever())) =>
  advise(linear(Float64Array.from(weights)), fromRows([own]), levers, Float64Array.from(peers), 1);
const change = (column, target, gain) => ({ column, target: expect.closeTo(target), gain: expect.closeTo(gain) });

describe('advice', () => {
  it('aims at the peers, or one step up where that is more, and never beyond the scale', () => {
    const { strengths, changes } = adviceFor([1, 0.5, 1, 1], [4.5, 3, 4.9, 5], [4, 4, 4, 4]);
    expect(changes).toEqual([change(1, 4, 0.5), change(0, 4.7, 0.2), change(2, 5, 0.1)]);
    expect(strengths.map(({ column }) => column)).toEqual([3, 2, 0]);
  });

  it('never suggests doing worse, nor praises a low value, because of a quirk in the model', () => {
    expect(adviceFor([-1], [3], [4])).toEqual({ strengths: [], changes: [] });
  });

  it('says nothing about an indicator with no known direction, or one that the teacher lacks', () => {
    expect(adviceFor([1], [3], [2], [lever({ sign: 0 })])).toEqual({ strengths: [], changes: [] });
    const predict = (x) => new Float64Array(x.rows);
    expect(advise(predict, fromRows([[null]]), [lever()], Float64Array.of(4), 1)).toEqual({
      strengths: [],
      changes: [],
    });
  });

  it('lowers a count where less is better, by whole steps and not below zero', () => {
    const count = lever({ scale: null, span: { min: 0, max: 9 }, sign: -1, step: 1, whole: true });
    expect(adviceFor([-1], [3], [0.6], [count]).changes).toEqual([change(0, 1, 2)]);
    expect(adviceFor([-1], [0], [0.6], [count]).changes).toEqual([]);
  });

  it('moves towards a best value and stops there', () => {
    const workload = lever({ sign: 0, direction: { best: 3 } });
    expect(adviceFor([-1], [3.1], [4], [workload]).changes).toEqual([change(0, 3, 0.1)]);
  });

  it('takes each direction from the programme, or else from the ratings', () => {
    const dataset = generatedDataset({
      teachers: 200,
      adjust({ values }, teacher) {
        values[1] = 6 - values[1];
        values[4] = 3 + (teacher % 2);
      },
    });
    const tree = { name: 'all', children: [{ name: 'Availability', reverse: true }] };
    const results = resultsOf(dataset, { models: ['linear'], tree });
    expect(leversOf(results, indicatorProfiles(results)).map(({ sign }) => sign)).toEqual([1, -1, 1, 1, 0, -1]);
  });
});

it('rounds to 1, 2 or 5 times a power of ten', () => {
  expect([0.1, 0.19, 0.4, 0.9, 2.5, 130, 0, Number.NaN].map(roundNumber)).toEqual([0.1, 0.2, 0.5, 1, 2, 100, 1, 1]);
});
