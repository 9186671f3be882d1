import { expect, test } from 'vitest';
import { calibrateGrades, calibrateNumbers, intervalOf } from '../../../../shared/learning/model/intervals.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { mean } from '../../../../shared/numerics/stats.ts';

const WIDE = { min: -100, max: 100 };
const evidence = (known = {}) => ({ output: null, responses: null, extrapolation: 0, ...known });

test('with 29 errors, the margin is the 27th smallest', () => {
  const ratings = Float64Array.from({ length: 29 }, (_, i) => (i % 2 ? i + 1 : -i - 1));
  const calibration = calibrateNumbers(new Float64Array(29), ratings);
  expect(intervalOf(calibration, 0, evidence(), WIDE)).toEqual({
    min: expect.closeTo(-27, 9),
    max: expect.closeTo(27, 9),
  });
  expect(intervalOf(calibration, 90, evidence(), WIDE)).toEqual({ min: expect.closeTo(63, 9), max: 100 });
});

test('where errors grow towards low scores, both halves of the scale are covered nine times in ten', () => {
  const random = new Random(1);
  const draw = () => {
    const scores = Float64Array.from({ length: 4000 }, () => 1 + 4 * random.uniform());
    return { scores, ratings: scores.map((score) => score + (0.6 - 0.1 * score) * random.normal()) };
  };
  const [known, fresh] = [draw(), draw()];
  const calibration = calibrateNumbers(known.scores, known.ratings);
  for (const upper of [false, true]) {
    const hits = [...fresh.scores].flatMap((score, i) => {
      const { min, max } = intervalOf(calibration, score, evidence(), WIDE);
      return score > 3 === upper ? Number(min <= fresh.ratings[i] && fresh.ratings[i] <= max) : [];
    });
    expect(Math.abs(mean(hits) - 0.9)).toBeLessThan(0.025);
  }
});

test('where errors grow as responses get fewer, classes of every size are covered nine times in ten', () => {
  const random = new Random(1);
  const SIZES = [5, 20, 150];
  const draw = () => {
    const responses = Float64Array.from({ length: 6000 }, (_, i) => SIZES[i % 3]);
    return { responses, ratings: responses.map((count) => Math.sqrt(0.01 + 0.4 / count) * random.normal()) };
  };
  const [known, fresh] = [draw(), draw()];
  const calibration = calibrateNumbers(new Float64Array(6000), known.ratings, known.responses);
  for (const responses of SIZES) {
    const { max } = intervalOf(calibration, 0, evidence({ responses }), WIDE);
    const ratings = fresh.ratings.filter((_, i) => fresh.responses[i] === responses);
    expect(Math.abs(mean(ratings.map((rating) => Number(Math.abs(rating) <= max))) - 0.9)).toBeLessThan(0.025);
  }
});

test('a small class gets a wider interval even if every rated class was large', () => {
  const ratings = Float64Array.from({ length: 50 }, (_, i) => (i - 25) / 100);
  const calibration = calibrateNumbers(new Float64Array(50), ratings, new Float64Array(50).fill(80));
  const reach = (responses) => intervalOf(calibration, 0, evidence({ responses }), WIDE).max;
  expect(reach(5)).toBeGreaterThan(1.3 * reach(80));
});

test('a grade interval drops unlikely grades, but never one with a chance of one in ten', () => {
  const calibration = calibrateGrades(fromRows(Array(30).fill([0, 1, 0])), new Float64Array(30).fill(2));
  const interval = (score, ...chances) =>
    intervalOf(calibration, score, evidence({ output: Float64Array.from(chances) }), { min: 1, max: 3 });
  expect(interval(2, 0.02, 0.96, 0.02)).toEqual({ min: 2, max: 2 });
  expect(interval(2.28, 0.02, 0.68, 0.3)).toEqual({ min: 2, max: 3 });
});

test('a model that is often surely wrong gets the whole range of grades', () => {
  const ratings = Float64Array.from({ length: 30 }, (_, i) => (i % 3) + 1);
  const calibration = calibrateGrades(fromRows(Array(30).fill([0.01, 0.98, 0.01])), ratings);
  expect(
    intervalOf(calibration, 2, evidence({ output: Float64Array.of(0.02, 0.96, 0.02) }), { min: 1, max: 3 }),
  ).toEqual({ min: 1, max: 3 });
});
