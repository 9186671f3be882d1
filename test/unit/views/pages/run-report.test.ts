import { describe, expect, it } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { PAPER_BANDS } from '../../../../shared/domain/programme/scoring.ts';
import { LEFTOVERS, published, runReport, textOf } from '../../../support/pages.ts';
import { generatedDataset, inWords, resultsOf, unrated } from '../../../support/results.ts';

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
const categories = () => ({
  ...generatedDataset({ adjust: inWords }),
  rating: { kind: 'grade', grades: ['good', 'poor', 'excellent'], unordered: true },
});
const withoutLast = (evaluation) => evaluation.term === '2026' && evaluation.values.fill(null, 5);
const lowerForWomen = (evaluation) => {
  if (evaluation.attributes[0] === 'women') evaluation.rating -= 0.25;
};
const openingOf = (results) => /What was scored.*?(?=Distribution|Grades)/.exec(read(results))[0];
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
    ['no ratings', () => run({ adjust: unrated }), 'a score is the weighted mean of the students’ answers'],
    ['fuzzy comprehensive evaluation', () => run({}, { method: 'fce' }), 'Its accuracy has not been measured.'],
    [
      'students’ own ratings',
      () => run({}, { ratedBy: 'students' }),
      'Each score is the students’ own overall rating.',
    ],
    ['bands', () => run({}, { bands: PAPER_BANDS }), 'Grades by department.'],
    [
      'categories',
      () => resultsOf(categories(), { models: ['linear'] }),
      'categories have no order, so there is no gap',
    ],
    ['terms in no known order', () => run({ terms: ['Alpha', 'Gamma', 'Omega'] }), 'No trend is drawn'],
    [
      'a changed questionnaire',
      () => run({ terms: ['2024', '2025', '2026'], adjust: withoutLast }),
      'the questionnaire changed: in 2026.',
    ],
    ['a model without skill', () => run({ adjust: unrelated }), 'Held for review: these scores were not published'],
    ['the current model', () => byCurrentModel(), 'The model comes from an earlier run'],
    ['a single evaluation', () => byCurrentModel({ teachers: 1 }), 'Lectern scored 1 evaluation, covering 1 teacher.'],
    ['nothing to score', () => byCurrentModel({ adjust: withheld }), 'None of the 60 evaluations could be scored.'],
    ['many terms', () => run({ terms: ['2024', '2025', '2026'] }), 'Evaluation report, 2024 to 2026'],
    ['one indicator', () => run({ indicators: ['clarity'] }), 'The scores move most with clarity.'],
    ['200 indicators', () => run({ indicators: numbered(200), adjust: unrated }), 'The first 12 of 200 are drawn.'],
    ['blanks and a constant', () => run({ teachers: 100, adjust: gappy }), 'Missing values clarity (20%)'],
    ['a fuzzy model', () => run({}, { models: ['anfis'] }), 'The method makes up 100% of the model.'],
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
    const opening = text.slice(0, text.indexOf('Distribution'));
    expect(opening).toContain('Lectern scored 298 of 300 evaluations');
    expect(opening).toMatch(/By gender, over all terms: the model scores “women” 0\.1\d points lower than “men”/);
    expect(opening).toContain('Values have shifted since earlier terms in availability.');
    expect(opening).toContain('2 evaluations got no score.');
    expect(opening).toContain('1 rating is far from what the indicators suggest.');
    expect(text).not.toContain('scores “men”');
  });

  it('says so when no group was audited, and never shows whose attribute is whose', () => {
    const results = run({ adjust: (evaluation, teacher) => teacher === 0 && evaluation.attributes.fill('rare') });
    const html = runReport(results);
    expect(html).not.toContain('rare');
    expect(textOf(html)).toContain('Left out: 1 group with fewer than 6 teachers.');
    expect(read({ ...results, dataset: { ...results.dataset, attributes: [] } })).toContain('No groups were compared');
  });

  it('gives a flagged gap’s group, direction and size, and draws that same gap clear of zero', () => {
    const results = run({ teachers: 200, adjust: lowerForWomen });
    const [, size] = /By gender: ratings for “women” are (0\.2\d) points lower than for “men”/.exec(openingOf(results));
    const charts = [...runReport(results).matchAll(/data-chart="intervals".*?json">(.*?)<\/script>/g)];
    const [flagged, ...others] = charts.flatMap(([, json]) => JSON.parse(json).rows).filter((row) => row.flagged);
    expect([flagged.label, flagged.value.toFixed(2), flagged.high < 0, others]).toEqual([
      'women: ratings, allowing for indicators',
      `-${size}`,
      true,
      [],
    ]);
  });

  it('finds the same gap with a model from an earlier run', () => {
    const results = run({ teachers: 200, adjust: lowerForWomen });
    expect(openingOf({ ...results, outOfFold: [] })).toMatch(/ratings for “women” are 0\.2\d points lower/);
  });

  it.each(['2025', '2026'])('names %s when only that term of two is biased', (biased) => {
    const adjust = (evaluation) => evaluation.term === biased && lowerForWomen(evaluation);
    const opening = openingOf(run({ teachers: 200, terms: ['2025', '2026'], adjust }));
    expect([...opening.matchAll(/By gender in (\d+): .*? (0\.\d)\d points/g)].map((found) => found.slice(1))).toEqual([
      [biased, '0.2'],
    ]);
  });

  it.each([
    [
      'one group is large enough',
      (evaluation, teacher) => evaluation.attributes.fill(teacher < 5 ? 'women' : 'men'),
      'Nothing was compared by gender',
    ],
    [
      'few of one group are rated',
      (evaluation, teacher) => teacher > 8 && teacher % 2 && unrated(evaluation),
      'The ratings were not checked for bias by gender',
    ],
  ])('opens with what was not checked when only %s', (_, adjust, sentence) => {
    expect(openingOf(run({ teachers: 100, adjust }))).toMatch(
      new RegExp(`What was not checked.*${sentence}.*Drift was not checked`),
    );
  });

  it('calls no rating doubtful in a held run', () => {
    const slip = (evaluation, teacher) =>
      Object.assign(evaluation, { rating: teacher === 0 ? 1 : 4 + ((7 * teacher) % 11) / 50 });
    const text = read(run({ adjust: slip }));
    expect(text).toContain('Held for review');
    expect(text).not.toMatch(/far from what|do not bear out/);
  });

  it.each([
    ['panel', 'It can differ from the score, because the model that gives the scores learned from all the ratings.'],
    ['students', 'It differs from the score, which is the rating itself.'],
  ])('says why “Predicted” is not the score, with ratings by %s', (ratedBy, sentence) => {
    const slip = (evaluation, teacher) => teacher === 0 && Object.assign(evaluation, { rating: 2.5 });
    expect(read(run({ adjust: slip }, { ratedBy }))).toContain(sentence);
  });

  it('keeps hyperparameters to the model card', () => {
    const [tables, card] = runReport(run({}, { models: ['ga-svm', 'linear'] }))
      .split('<section id="model">')
      .map(textOf);
    expect(card).toContain('crossover');
    expect(tables).not.toContain('crossover');
  });

  it('does not list a column that was not used as an indicator', () => {
    const text = read(run({ adjust: unrated }, { questions: [{ id: 'fairness', aliases: [], direction: 'none' }] }));
    expect(text).toContain(
      'indicator clarity, feedback, engagement, organisation, availability not used in the scores fairness',
    );
  });

  it('calls each question by its label', () => {
    const dataset = generatedDataset({ teachers: 100, terms: ['2025', '2026'] });
    dataset.indicators[0].label = 'Explains well';
    const html = runReport(resultsOf(dataset, { models: ['anfis'] }));
    expect(html).toContain('move most with Explains well');
    // Only the table of the file's columns has the header.
    expect(html.match(/clarity/g)).toHaveLength(1);
  });

  it('shortlists, with their evidence, the teachers who stand out over several terms', () => {
    const adjust = (evaluation, teacher) =>
      Object.assign(evaluation, {
        rating: teacher === 6 ? 2.6 : teacher === 7 ? 5 : 4 + (evaluation.rating - 4.2) / 3,
      });
    const reportOf = (terms) => textOf(published(run({ terms, adjust }, { ratedBy: 'students' })).report());
    expect(reportOf(['2024', '2025', '2026'])).toMatch(
      /For recognition.* T0008 History [45]\.\d\d [.\d]+ to [.\d]+ [.\d]+ 3 3 \d+ steady.*For support.* T0007 Biology 2\./,
    );
    expect(reportOf(['2026'])).toContain('Shortlists There are none yet.');
  });

  it('is the same every time', () => {
    const results = run({ teachers: 400 });
    expect(runReport(results)).toBe(runReport(structuredClone(results)));
  });
});
