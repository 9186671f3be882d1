import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { runReport } from '../../../support/pages.ts';
import { generatedDataset, inWords, resultsOf, unrated } from '../../../support/results.ts';
import { LEFTOVERS, textOf } from './pages.ts';

const run = (shape = {}, settings = {}) => resultsOf(generatedDataset(shape), { models: ['linear'], ...settings });
const read = (results) => textOf(runReport(results));
const numbered = (count) => Array.from({ length: count }, (_, j) => `q${j + 1}`);

function byCurrentModel(shape) {
  const earlier = run();
  const later = resultsOf(generatedDataset({ terms: ['2027-Winter'], adjust: unrated, ...shape }));
  const { leaderboard, winner, estimate } = earlier.summary;
  const summary = { ...later.summary, leaderboard, winner, estimate, source: 'current-model', modelRun: '000001' };
  return {
    ...earlier,
    summary,
    dataset: later.dataset,
    scores: scoreDataset(earlier.model, later.dataset),
    outOfFold: [],
  };
}

const withheld = (evaluation) => Object.assign(evaluation, { rating: null, withheld: 'fewer than 5 responses' });
const gappy = (evaluation, teacher) => {
  evaluation.values = evaluation.values.with(5, 3).with(teacher % 5, null);
};
const unrelated = (evaluation, teacher) => {
  evaluation.rating = 3 + ((7 * teacher) % 11) / 11;
};

describe('the run report', () => {
  it.each([
    ['numeric ratings', () => run(), 'Lectern scored 60 evaluations, covering 60 teachers in 3 departments.'],
    ['grade words', () => run({ adjust: inWords }), 'The possible grades are “poor”, “good” and “excellent”.'],
    ['no ratings', () => run({ adjust: unrated }), 'Its accuracy has not been measured.'],
    ['a model without skill', () => run({ adjust: unrelated }), 'Held for review: these scores were not published'],
    ['the current model', () => byCurrentModel(), 'The model comes from an earlier run'],
    ['a single evaluation', () => byCurrentModel({ teachers: 1 }), 'Lectern scored 1 evaluation, covering 1 teacher.'],
    ['nothing to score', () => byCurrentModel({ adjust: withheld }), 'None of the 60 evaluations could be scored.'],
    ['many terms', () => run({ terms: ['2024', '2025', '2026'] }), 'Evaluation report, 2024 to 2026'],
    ['one indicator', () => run({ indicators: ['clarity'] }), 'The scores move most with clarity.'],
    ['200 indicators', () => run({ indicators: numbered(200), adjust: unrated }), 'The first 12 of 200 are drawn.'],
    ['blanks and a constant', () => run({ teachers: 100, adjust: gappy }), 'Missing values clarity (20%)'],
    ['a fuzzy model', () => run({}, { models: ['anfis'] }), 'The method makes up 100% of each score.'],
    ['a monotone model', () => run({}, { search: { monotone: true } }), 'A better indicator cannot lower a score.'],
  ])('reads properly with %s', (_, make, sentence) => {
    const text = read(make());
    expect(text).toContain(sentence);
    expect(text).not.toMatch(LEFTOVERS);
  });

  it('opens with what needs attention: bias, drift, withheld scores and a doubtful rating', () => {
    const adjust = (evaluation, teacher) => {
      if (evaluation.attributes[0] === 'women') evaluation.values[0] -= 0.3;
      if (evaluation.term === '2026') evaluation.values[5] -= 0.5;
      if (teacher === 0) withheld(evaluation);
      if (teacher === 1 && evaluation.term === '2026') evaluation.rating -= 2;
    };
    const text = read(run({ teachers: 150, terms: ['2025', '2026'], adjust }));
    const opening = text.slice(0, text.indexOf('Data quality'));
    expect(opening).toContain('Lectern scored 298 of 300 evaluations');
    expect(opening).toContain('The model widens a gap between groups, by gender.');
    expect(opening).toContain('Values have shifted since earlier terms in availability.');
    expect(opening).toContain('2 evaluations got no score.');
    expect(opening).toContain('1 rating is far from what the indicators suggest.');
    expect(text).toContain('women: the model widens the gap.');
    expect(text).not.toContain(' men: the model');
  });

  it('says so when no group was audited, and never shows whose attribute is whose', () => {
    const results = run({ adjust: (evaluation, teacher) => teacher === 0 && evaluation.attributes.fill('rare') });
    const html = runReport(results);
    expect(html).not.toContain('rare');
    expect(textOf(html)).toContain('Left out: 1 group with fewer than 6 teachers.');
    expect(read({ ...results, dataset: { ...results.dataset, attributes: [] } })).toContain('No groups were compared');
  });

  it('is the same every time', () => {
    const results = run({ teachers: 400 });
    expect(runReport(results)).toBe(runReport(structuredClone(results)));
  });
});
