import { describe, expect, test } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { ratedByOf } from '../../../../shared/domain/programme/rated-by.ts';
import { PAPER_BANDS } from '../../../../shared/domain/programme/scoring.ts';
import { directModel } from '../../../../shared/learning/training/direct-model.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { clamp, mean, variance } from '../../../../shared/numerics/stats.ts';
import { changed, datasetOf, generated, LIKERT, programmeWith, searched } from '../../../support/search.ts';

const LINEAR = { models: ['linear'] };
const direct = (dataset, rest = {}) => scoreDataset(directModel(dataset, programmeWith({}, rest)), dataset);
const named = (dataset, ...indicators) => ({
  ...dataset,
  indicators: indicators.map(([name, scale = LIKERT]) => ({ name, scale })),
});

describe('without ratings', () => {
  test('the score is the plain mean, unclipped, with no grade and no interval', () => {
    const scores = direct(
      datasetOf([
        [1, 1.4],
        [2.2, 2.2],
        [5, 5],
        [3, null],
      ]),
    );
    expect(scores.map(({ score }) => score)).toEqual([1.2, 2.2, 5, 3]);
    expect(scores[0]).toMatchObject({ method: 'mean', grade: null, low: null, high: null, predicted: null });
  });

  test('a tree gives the weights and turns what is reversed, and bands give grades', () => {
    const children = [
      { name: 'q1', weight: 3 },
      { name: 'q2', weight: 1, reverse: true },
    ];
    const [score] = direct(datasetOf([[5, 2]]), { tree: { name: 'all', children }, bands: PAPER_BANDS });
    expect(score).toMatchObject({ score: 4.75, grade: 'excellent' });
  });

  test('counts, ranks, and items that run against the others or apart from them are left out and named', () => {
    const random = new Random(1);
    const rows = Array.from({ length: 200 }, (_, i) => {
      const level = 3 + 0.5 * random.normal();
      const item = () => clamp(level + 0.2 * random.normal(), 1, 5);
      return [item(), item(), item(), 6 - item(), 3 + 0.4 * random.normal(), random.below(9), i + 1];
    });
    const columns = [
      ['a'],
      ['b'],
      ['c'],
      ['boring'],
      ['workload'],
      ['complaints', null],
      ['Rank', { min: 1, max: 200 }],
    ];
    const model = directModel(named(datasetOf(rows), ...columns), programmeWith());
    expect(model.indicators).toEqual(['a', 'b', 'c']);
    expect(model.notes.join()).toMatch(/"boring", "workload", "complaints".* "Rank".*"direction"/);
  });

  test('items that are merely unrelated all count', () => {
    const random = new Random(1);
    const rows = Array.from({ length: 300 }, () => Array.from({ length: 4 }, () => 1 + 4 * random.uniform()));
    expect(directModel(datasetOf(rows), programmeWith()).indicators).toHaveLength(4);
  });

  test('of two items that run against each other, neither is the odd one out', () => {
    const rows = Array.from({ length: 12 }, (_, i) => [2 + i / 5, 4.5 - i / 6]);
    expect(directModel(datasetOf(rows), programmeWith()).indicators).toHaveLength(2);
  });

  test('nothing but counts is refused, naming the key, and scored once it is set', () => {
    const counts = datasetOf([[0], [1], [9]], { scale: null });
    expect(() => direct(counts)).toThrow(/"q1".*"direction".*"questions"/);
    const scores = direct(counts, { questions: [{ id: 'q1', aliases: [], direction: 'lower' }] });
    expect(scores.map(({ score }) => score)).toEqual([100, 90, 10]);
  });

  test('method: fce gives the memberships', () => {
    expect(direct(datasetOf([[4.4]]), { method: 'fce' })[0]).toMatchObject({
      method: 'fce',
      score: 4.2,
      grade: 'good',
    });
  });
});

describe("with the students' own rating", () => {
  const surveyed = changed(generated(), (_, i) => ({
    responses: 30,
    enrolled: i === 1 ? 200 : 40,
    ...(i === 0 && { rating: null }),
  }));
  const scores = scoreDataset(searched(surveyed, programmeWith(LINEAR)).model, surveyed);

  test("the score is what they answered, and the model's where they were not asked", () => {
    expect(scores[0]).toMatchObject({ method: 'linear', score: scores[0].predicted });
    expect(scores[2]).toMatchObject({ method: 'observed', score: expect.closeTo(surveyed.evaluations[2].rating, 3) });
    expect(scores[2].predicted).not.toBe(scores[2].score);
  });

  test('a response rate under 20% gets a caution', () => {
    expect(scores.slice(1, 3).map(({ caution }) => caution)).toEqual(['a response rate under 20%', '']);
  });

  test('it needs no search', () => {
    const few = { ...surveyed, evaluations: surveyed.evaluations.slice(0, 12) };
    expect(direct(few).slice(0, 2)).toMatchObject([{ method: 'mean' }, { method: 'observed', predicted: null }]);
  });

  test("a withheld class's answer is not shown", () => {
    const lone = changed(surveyed, (_, i) => i === 3 && { responses: 1, withheld: 'fewer than 5 responses' });
    expect(direct(lone)[3]).toMatchObject({ score: null, rating: null, predicted: null });
  });

  test.each([
    ['nine in ten are rated', (_, i) => i % 10 === 0 && { rating: null }, {}, 'students'],
    ['eight in ten are rated', (_, i) => i % 5 === 0 && { rating: null }, {}, 'panel'],
    ['no responses are counted', () => ({ responses: null }), {}, 'panel'],
    ['it is answered in rows', (_, i) => (i % 2 ? { rating: null } : { ratingResponses: 9 }), {}, 'students'],
    ['the programme says so', () => ({}), { ratedBy: 'panel' }, 'panel'],
  ])('who rated, where %s', (_, change, programme, expected) => {
    expect(ratedByOf(changed(surveyed, change), programme)).toBe(expected);
  });

  test.each([5, 15, 60])("with %i responses, intervals hold the mean of all such students' answers", (count) => {
    const random = new Random(count);
    const truths = Array.from({ length: 1500 }, () => 0.3 + 0.6 * random.uniform());
    // A binomial answer from 1 to 5, which has the mean 1 + 4p.
    const answer = (p) => 1 + [0, 1, 2, 3].filter(() => random.uniform() < p).length;
    const classes = truths.map((p) => Array.from({ length: count }, () => answer(p)));
    const dataset = datasetOf(
      classes.map((answers) => [mean(answers)]),
      {
        rating: { kind: 'number', scale: LIKERT },
        fields: ([rating], i) => {
          const spread = Math.sqrt(variance(classes[i]));
          return { rating, responses: count, spread: [spread], ratingResponses: count, ratingSpread: spread };
        },
      },
    );
    for (const data of [dataset, { ...changed(dataset, () => ({ rating: null })), rating: null }]) {
      const hits = direct(data).map(({ low, high }, i) =>
        Number(low <= 1 + 4 * truths[i] && 1 + 4 * truths[i] <= high),
      );
      expect(Math.abs(mean(hits) - 0.9)).toBeLessThan(0.04);
    }
  });
});

describe("with a panel's ratings", () => {
  test('an evaluation far from the rated ones gets a score, a caution and an interval that holds the truth', () => {
    const narrow = changed(generated({ rows: 40, inputs: 3, truth: mean, noise: 0.1 }), ({ values, rating }) => ({
      values: values.map((value) => 4.5 + (value - 3) / 5),
      rating: 4.5 + (rating - 3) / 5,
    }));
    for (const monotone of [true, false]) {
      const { model } = searched(narrow, programmeWith({ monotone }));
      const [far, near] = scoreDataset(
        model,
        datasetOf([
          [1.5, 1.5, 1.5],
          [4.5, 4.5, 4.5],
        ]),
      );
      expect(far).toMatchObject({ status: 'scored', caution: 'indicators unlike any that were rated' });
      expect([far.low <= 1.5, near.high - near.low < 0.2, near.caution]).toEqual([true, true, '']);
    }
  });

  test('categories get a predicted word and no score', () => {
    const words = generated({ grades: ['lab', 'seminar', 'lecture'] });
    const dataset = { ...words, rating: { ...words.rating, unordered: true } };
    const { model, estimate } = searched(dataset, programmeWith(LINEAR));
    expect(scoreDataset(model, dataset)[0]).toMatchObject({
      status: 'scored',
      score: null,
      low: null,
      predicted: null,
    });
    expect([estimate.accuracy > 0.7, model.directions.some(Boolean)]).toEqual([true, false]);
  });
});
