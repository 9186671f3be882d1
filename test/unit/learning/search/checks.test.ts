import { expect, test } from 'vitest';
import { DEFAULT_PROGRAMME } from '../../../../shared/domain/programme/programme.ts';
import { checkDataset, checkProgramme, shortfall } from '../../../../shared/learning/search/checks.ts';
import { changed, generated, programmeWith } from '../../../support/search.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const withLast = (dataset, value) =>
  changed(dataset, (row, i) => ({ values: row.values.with(5, value(row.rating, i)) }));
const GRADES = ['fail', 'pass', 'good'];

test.each([
  [{ models: ['svm', 'xgboost'] }, /no model "xgboost". Choose from linear.*blend/],
  [{ grid: { constructor: {} } }, /no model "constructor"/],
  [{ grid: { blend: {} } }, /no hyperparameters/],
  [{ grid: { linear: { toString: [1] } } }, /"toString" is not a hyperparameter. Choose from alpha/],
  [{ grid: { linear: { alpha: [1, -1] } } }, /"alpha" is -1. Make it a number/],
  [{ grid: { linear: { alpha: [] } } }, /has no values/],
  [{ grid: { linear: { alpha: upTo(501), weights: ['free', 'non-negative'] } } }, /1,002 trials; 1000 are allowed/],
  [{ models: ['bp'], readable: true }, /"readable" admits only linear/],
])('the search settings %j are refused', (search, message) => {
  expect(() => checkProgramme(programmeWith(search))).toThrow(message);
});

test('naive Bayes alone is refused for numbers and accepted for grades', () => {
  const programme = programmeWith({ models: ['naive-bayes'] });
  expect(() => checkDataset(generated(), programme)).toThrow(/numeric ratings/);
  expect(() => checkDataset(generated({ grades: GRADES }), programme)).not.toThrow();
});

test.each([
  ['equal', (rating) => rating],
  ['rescaled', (rating) => 25 * (rating - 1)],
  ['reversed', (rating) => 6 - rating],
  ['rounded', (rating) => Math.round(rating * 10) / 10],
  ['bent', (rating) => Math.exp(rating)],
  ['partly blank', (rating, i) => (i % 2 ? rating : null)],
  ['edited in two rows', (rating, i) => (i < 2 ? 1 : rating)],
])('an indicator that is the rating, %s, is refused by name', (_, copy) => {
  expect(() => checkDataset(withLast(generated(), copy), DEFAULT_PROGRAMME)).toThrow(
    /column "q6": .* copy of the rating/,
  );
});

test('an indicator that codes the grade words in any order is refused', () => {
  const coded = withLast(generated({ grades: GRADES }), (grade) => ({ fail: 2, pass: 0, good: 1 })[grade]);
  expect(() => checkDataset(coded, DEFAULT_PROGRAMME)).toThrow(/column "q6"/);
});

test('a strong predictor is no copy, nor is a column that agrees only because both rarely vary', () => {
  const strong = generated({ truth: ([first]) => first, noise: 0.08 });
  const fives = withLast(
    changed(generated(), (_, i) => ({ rating: i === 0 ? 4 : 5 })),
    (_, i) => (i === 1 ? 4 : 5),
  );
  for (const dataset of [strong, fives]) expect(() => checkDataset(dataset, DEFAULT_PROGRAMME)).not.toThrow();
});

test.each([
  [{ tree: { name: 'all', children: [{ name: 'q1' }, { name: 'q9' }] } }, /The tree names "q9"/],
  [{ tree: { name: 'all', children: [{ name: 'q1', best: 7 }] } }, /best at 7, outside its scale of 1 to 5/],
  [{ factors: { keep: ['q9'], drop: [] } }, /"factors.keep" names "q9"/],
  [{ factors: { keep: [], drop: upTo(6).map((j) => `q${j}`) } }, /No indicator is left/],
])('the programme %j does not fit the data', (rest, message) => {
  expect(() => checkDataset(generated(), programmeWith({}, rest))).toThrow(message);
});

test('a search needs 25 usable ratings, of more than one teacher', () => {
  const enough = generated({ rows: 25 });
  expect(shortfall(enough)).toBeNull();
  const fewer = changed(enough, (_, i) => [{ rating: null }, { withheld: 'too few responses' }][i]);
  expect(shortfall(fewer)).toBe('There are 23 usable ratings, and a search needs 25: 2 more.');
  expect(shortfall(changed(enough, () => ({ teacher: 'T1' })))).toContain('one teacher');
});
