import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreDataset } from '../../../../shared/analysis/scoring/score-dataset.ts';
import { FAMILIES } from '../../../../shared/learning/families/registry.ts';
import { predictGrades, predictScores } from '../../../../shared/learning/model/model.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { changed, generated, programmeWith, rmseOf, searched } from '../../../support/search.ts';

const GRADES = ['fail', 'pass', 'good'];

/** q1 helps, q2 harms, and q3 is best in the middle. q4 to q6 only resemble the others. */
const truth = ([first, second, third]) => 3.3 + 0.7 * (first - 3) - 0.6 * (second - 3) - 0.6 * (third - 3) ** 2;
const withOwnThird = (options) => {
  const others = generated({ ...options, seed: (options.seed ?? 1) + 100 }).evaluations;
  const third = (i) => others[i].values[0];
  const dataset = generated({ ...options, truth: (values, i) => truth(values.with(2, third(i))) });
  return changed(dataset, ({ values }, i) => ({ values: values.with(2, third(i)) }));
};
const questions = (...list) => ({ questions: list.map((question) => ({ aliases: [], ...question })) });

function expectMonotone(model) {
  const answer = fc.double({ min: -1, max: 7, noNaN: true });
  const row = fc.array(fc.option(answer), { minLength: 6, maxLength: 6 });
  const directed = [...model.directions.keys()].filter((j) => model.directions[j]);
  const property = fc.property(row, fc.constantFrom(...directed), answer, answer, (values, j, a, b) => {
    const { reverse, best } = model.directions[j];
    const merit = (value) => (best === undefined ? (reverse ? -value : value) : -Math.abs(value - best));
    const x = fromRows([a, b].sort((p, q) => merit(p) - merit(q)).map((value) => values.with(j, value)));
    const [worse, better] = predictScores(model, x);
    const [lower, higher] = predictGrades(model, x).map((grade) => GRADES.indexOf(grade));
    return better >= worse && higher >= lower;
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
}

test.each([[null], [GRADES]])('by default, no better value lowers a score or a grade (grades: %j)', (grades) => {
  const { model, held, leaderboard } = searched(withOwnThird({ rows: 200, grades }));
  expect(held).toBeNull();
  expect(model.directions.slice(0, 3)).toEqual([{}, { reverse: true }, null]);
  expect(leaderboard.length).toBe(FAMILIES.filter(({ gradesOnly }) => grades || !gradesOnly).length + 1);
  expectMonotone(model);
});

test.each(['knn', 'decision-tree', 'svm'])('%s is made monotone, also in a declared best value', (family) => {
  const programme = programmeWith({ models: [family] }, questions({ id: 'q3', best: 3 }));
  const { model } = searched(withOwnThird({ rows: 120 }), programme);
  expect([model.method, model.directions[2]]).toEqual([family, { best: 3 }]);
  expectMonotone(model);
});

test('reversed and direction-less indicators cost no accuracy, where the noise is 0.15', () => {
  const { model, estimate } = searched(withOwnThird({ rows: 300 }));
  const error = rmseOf(scoreDataset(model, withOwnThird({ rows: 2000, seed: 2 })));
  expect(error).toBeLessThan(0.19);
  expect(Math.abs(estimate.rmse / error - 1)).toBeLessThan(0.15);
});

test('a rating that needs two things at once is followed', () => {
  const options = { truth: ([first, second]) => Math.min(first, second) + 0.4, noise: 0.1 };
  const { model } = searched(generated({ ...options, rows: 400 }));
  expect(rmseOf(scoreDataset(model, generated({ ...options, rows: 2000, seed: 2 })))).toBeLessThan(0.135);
});

test('a declaration decides, and the estimate shows what a wrong one costs', () => {
  const dataset = generated({ inputs: 2 });
  const run = (...list) => searched(dataset, programmeWith({ models: ['linear'] }, questions(...list)));
  const wrong = run({ id: 'q1', direction: 'lower' }, { id: 'q2', direction: 'none' });
  expect(wrong.model.directions).toEqual([{ reverse: true }, null]);
  expect(wrong.estimate.rmse).toBeGreaterThan(2 * run().estimate.rmse);
});

test.each([[{ monotone: false }], [{ effort: 'paper' }]])('%j gives the unconstrained winner', (search) => {
  const programme = programmeWith({ models: ['linear'], ...search }, questions({ id: 'q1', direction: 'lower' }));
  const { model } = searched(generated({ inputs: 2 }), programme);
  const [low, high] = predictScores(
    model,
    fromRows([
      [2, 3],
      [4, 3],
    ]),
  );
  expect(high - low).toBeCloseTo(1.2, 0);
});
