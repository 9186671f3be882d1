import { describe, expect, it } from 'vitest';
import { rankIndicators, shuffleIndicators } from '../../../../shared/analysis/explain/importance.ts';
import { partialDependence } from '../../../../shared/analysis/explain/partial-dependence.ts';
import { predictEach } from '../../../../shared/analysis/explain/probes.ts';
import {
  byLevel,
  distinguishingInputs,
  inWords,
  rulesInWords,
} from '../../../../shared/analysis/explain/rule-words.ts';
import { findingsOf } from '../../../../shared/analysis/findings/findings.ts';
import { columnOf, fromRows, takeRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { generatedDataset, INDICATORS, resultsOf, SCALE, unrated } from '../../../support/results.ts';

const weighted = (x) => columnOf(x, 0).map((a, i) => 2 * a + x.data[i * x.cols + 1] ** 2);

describe('importance', () => {
  it.each(['linear', 'svm', 'boosting', 'random-forest', 'bp'])(
    'puts the planted indicators first under %s',
    (family) => {
      const indicators = [...INDICATORS, 'pace', 'materials', 'humour', 'workload'];
      for (const seed of [1, 2, 3]) {
        const dataset = generatedDataset({ teachers: 300, indicators, seed });
        const { importance } = findingsOf(resultsOf(dataset, { models: [family], seed })).behaviour;
        for (const measure of ['shap', 'permutation']) {
          const ranked = importance.toSorted((a, b) => b[measure] - a[measure]).map(({ column }) => indicators[column]);
          expect(ranked.slice(0, 3).sort()).toEqual(['clarity', 'engagement', 'feedback']);
        }
      }
    },
  );

  it('rests on hundreds of 1,260 evaluations, and shows equal indicators as tied in any sample', () => {
    const indicators = Array.from({ length: 29 }, (_, j) => `q${j}`);
    const weight = (name) => ({ q0: 12, q1: 6, q2: 6 })[name] ?? 1;
    const tree = { name: 'all', children: indicators.map((name) => ({ name, weight: weight(name) })) };
    for (const seed of [1, 2, 3]) {
      const dataset = generatedDataset({ teachers: 1260, indicators, seed, adjust: unrated });
      const { importance, samples } = findingsOf(resultsOf(dataset, { tree, seed })).behaviour;
      expect(Math.min(samples.shap / 4, samples.shuffle, samples.dependence)).toBeGreaterThanOrEqual(100);
      expect(importance.slice(0, 4).map(({ rank }) => rank)).toEqual([1, 2, 2, 4]);
      expect(importance[0].column).toBe(0);
    }
  });

  it('gives the mean size and the positive share of the contributions', () => {
    const contributions = fromRows([
      [0.1, -4],
      [-0.3, 2],
      [0, 1],
      [0, 1],
    ]);
    const shuffles = [{ shifts: Float64Array.of(0, 0) }, { shifts: Float64Array.of(1, -7) }];
    expect(rankIndicators(contributions, shuffles)).toEqual([
      { column: 1, rank: 1, shap: 2, positive: 0.75, permutation: 5 },
      { column: 0, rank: 2, shap: 0.1, positive: 0.25, permutation: 0 },
    ]);
  });

  it('finds that shuffling moves a linear score by √2 times the weight times the deviation', () => {
    const random = new Random(1);
    const x = fromRows(Array.from({ length: 4000 }, () => [random.normal(), 1, random.normal()]));
    const donors = takeRows(
      x,
      Array.from({ length: x.rows }, () => random.below(x.rows)),
    );
    const ranked = rankIndicators(x, shuffleIndicators(weighted, x, donors));
    const byColumn = ranked.sort((a, b) => a.column - b.column).map(({ permutation }) => permutation);
    expect(byColumn).toEqual([expect.closeTo(2 * Math.SQRT2, 0.7), 0, 0]);
  });
});

it('traces partial dependence over the usual range, at whole values for a count', () => {
  const sample = fromRows([
    [1, 0],
    [3, 2],
  ]);
  const profiles = [
    { usual: { min: 0, max: 3 }, whole: false },
    { usual: { min: 0, max: 2 }, whole: true },
  ];
  const [count, measure] = partialDependence(weighted, sample, profiles, [1, 0]);
  expect(count.points).toEqual([0, 1, 2].map((value) => ({ value, score: 4 + value ** 2 })));
  expect(measure.points).toEqual([0, 0.5, 1, 1.5, 2, 2.5, 3].map((value) => ({ value, score: 2 * value + 2 })));
});

describe('rules in words', () => {
  const premise = (peak) => ({ from: 1, to: 5, peak });

  it('call an indicator low or high by its distance from typical, wherever its range ends', () => {
    const profiles = [{ name: 'clarity', label: 'Clear', typical: 4.2, deviation: 0.4 }];
    const levels = [1, 3.8, 4.3, 4.6, 5].map((peak) => inWords({ ...premise(peak), input: 'clarity' }, profiles).level);
    expect(levels).toEqual(['very low', 'low', 'middling', 'high', 'very high']);
  });

  it('name a factor after its leading indicator, and its level after a fifth of its range', () => {
    const factor = { input: 'factor 1', leading: ['pace', 'clarity'], from: 0, to: 1, peak: 0.65 };
    expect(inWords(factor, [])).toMatchObject({ input: 'the pace factor', level: 'high' });
  });

  it('gather the conditions of one level', () => {
    const premises = [5, 1, 4.5].map((peak, j) => inWords({ ...premise(peak), input: INDICATORS[j] }, []));
    expect(byLevel(premises)).toEqual([
      { inputs: ['feedback'], level: 'very low' },
      { inputs: ['clarity', 'engagement'], level: 'very high' },
    ]);
  });

  it.each([
    ['tell low from high', true, [1, 5], 0.2, [3, 4.5]],
    ['carry under 1% of the weight each', false, [1, 5], 0.009, [3, 4.5]],
    ['read alike', false, [3, 3.1], 0.2, [3, 4.5]],
    ['conclude the same', false, [1, 5], 0.2, [4, 4.01]],
  ])('that %s are shown: %s', (_, shown, peaks, strength, scores) => {
    const rules = peaks.map((peak, r) => ({
      strength,
      score: scores[r],
      premises: [{ ...premise(peak), input: 'pace' }],
    }));
    expect(rulesInWords({ rules }, [], SCALE) !== null).toBe(shown);
  });

  it('are drawn for the conditions on which the rules differ', () => {
    const rules = [
      [3, 1, 2, 4],
      [3, 2, 2.1, 1],
    ].map((peaks) => ({ premises: peaks.map(premise) }));
    expect(distinguishingInputs(rules, 2)).toEqual([1, 3]);
  });
});

it('predicts many large blocks a few at a time, and gives each its own scores', () => {
  const blockOf = (value) => ({ rows: 500, cols: 1000, data: new Float64Array(500_000).fill(value) });
  const calls = [];
  const predict = (x) => {
    calls.push(x.rows);
    return columnOf(x, 0);
  };
  const scores = predictEach(predict, [0, 1, 2, 3, 4, 5].values().map(blockOf));
  expect(scores.map((own) => [own.length, ...new Set(own)])).toEqual([0, 1, 2, 3, 4, 5].map((value) => [500, value]));
  expect(calls).toEqual([2000, 1000]);
});
