import { expect, test } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { PAPER_BANDS } from '../../../../shared/domain/programme/scoring.ts';
import { bandOf } from '../../../../shared/domain/rating.ts';
import { missingIndicators } from '../../../../shared/learning/model/missing-indicators.ts';
import { indicatorMatrix } from '../../../../shared/learning/model/model.ts';
import { fuzzyRules } from '../../../../shared/learning/model/rules.ts';
import { changed, generated, programmeWith, searched } from '../../../support/search.ts';

const dataset = generated();
const { model } = searched(dataset);
const scores = scoreDataset(model, dataset);

test('scoring in chunks gives the same scores', () => {
  const chunk = (from, to) => scoreDataset(model, { ...dataset, evaluations: dataset.evaluations.slice(from, to) });
  expect([...chunk(0, 1), ...chunk(1, 1), ...chunk(1, 38), ...chunk(38)]).toEqual(scores);
});

test('indicators are matched by name, whatever their order', () => {
  const turned = changed(dataset, ({ values }) => ({ values: values.toReversed() }));
  expect(scoreDataset(model, { ...turned, indicators: dataset.indicators.toReversed() })).toEqual(scores);
});

test('scores and intervals stay on the scale, even for values far outside it', () => {
  const extreme = changed(dataset, ({ values }, i) => ({ values: values.map(() => (i % 2 ? 1e9 : -1e9)) }));
  for (const { low, score, high } of [...scores, ...scoreDataset(model, extreme)]) {
    expect([1, low, score, high, 5]).toEqual([1, low, score, high, 5].sort((a, b) => a - b));
  }
});

test('a withheld or blank evaluation gets its reason and no score', () => {
  const gaps = changed(dataset, ({ values }, i) =>
    i ? { values: values.map(() => null) } : { withheld: 'too few responses' },
  );
  const [withheld, blank] = scoreDataset(model, gaps);
  expect(withheld).toMatchObject({ score: null, low: null, high: null, grade: null, status: 'too few responses' });
  expect(blank).toMatchObject({ score: null, status: expect.stringContaining('none of the indicators') });
});

test('an indicator that is absent or blank is missing only if the model uses it', () => {
  const blank = changed(dataset, ({ values }) => ({ values: values.with(0, null) }));
  expect(missingIndicators(model, blank)).toEqual(['q1']);
  expect(missingIndicators(model, dataset)).toEqual([]);
  const factors = { ...DEFAULT_PROGRAMME.factors, drop: ['q1'] };
  expect(missingIndicators(searched(dataset, programmeWith({ models: ['linear'] }, { factors })).model, blank)).toEqual(
    [],
  );
});

test.each([
  [89.5, 'excellent'],
  [89.496, 'excellent'],
  [89.49, 'good'],
  [59.5, 'pass'],
  [0, 'fail'],
])('%d percent, as it is printed, is %s', (score, grade) => {
  expect(bandOf(score, { min: 0, max: 100 }, PAPER_BANDS)).toBe(grade);
});

test('rules speak of indicators and scores on their own scales, and a linear model has none', () => {
  const alone = (name) => searched(generated({ inputs: 2 }), programmeWith({ models: [name] })).model;
  const x = indicatorMatrix({ indicators: ['q1', 'q2'] }, dataset);
  const { rules, weight } = fuzzyRules(alone('anfis'), x, 4);
  expect([weight, rules.length]).toEqual([1, 4]);
  const height = ({ premises }) => premises.reduce((total, { peak }) => total + peak, 0);
  const [lowest, , , highest] = rules.toSorted((a, b) => height(a) - height(b));
  expect(highest.score - lowest.score).toBeGreaterThan(1);
  expect(fuzzyRules(alone('linear'), x, 4)).toBeNull();
});
