import { Matrix, solve } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { ruleOutputs, solveDual, solvePrimal } from '../../../../shared/learning/estimators/anfis/consequents.ts';
import {
  fuzzify,
  initialPremises,
  loadRows,
  premiseGradient,
  SHAPES,
  termsOf,
} from '../../../../shared/learning/estimators/anfis/partition.ts';
import { fitStandardizer } from '../../../../shared/learning/estimators/standardize.ts';
import { withScratch } from '../../../../shared/numerics/kernels/memory.ts';
import { rowOf } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { sum } from '../../../../shared/numerics/stats.ts';
import { finiteDifferences, generated, largestGap } from '../../../support/learning.ts';

const ROWS = 72;
const RIDGE = 0.01;
const { x } = generated({ rows: ROWS, inputs: 4 }, () => 0);
const unseen = generated({ rows: 5, inputs: 4, seed: 1 }, () => 0).x;
const standardizer = fitStandardizer(x);

function degreeOf(value, corners, first, last) {
  if (corners.length === 2) return Math.exp(-((value - corners[0]) ** 2) / (2 * corners[1] ** 2));
  const rise = first ? 1 : (value - corners[0]) / (corners[1] - corners[0]);
  const fall = last ? 1 : (corners.at(-1) - value) / (corners.at(-1) - corners.at(-2));
  return Math.max(0, Math.min(rise, fall, 1));
}

/** The first four layers as the paper gives them, rule by rule. */
function designOf({ axes, functions }, premises, points) {
  const terms = termsOf(standardizer, points);
  const designRow = (_, i) => {
    const firing = axes.reduce(
      (rules, { input }, j) =>
        Array.from({ length: functions }, (_, a) => {
          const corners = rowOf(premises, j * functions + a);
          return 1e-6 + degreeOf(rowOf(points, i)[input], corners, a === 0, a === functions - 1);
        }).flatMap((degree) => rules.map((strength) => strength * degree)),
      [1],
    );
    return firing.flatMap((strength) => [...rowOf(terms, i)].map((term) => (term * strength) / sum(firing)));
  };
  return new Matrix(Array.from({ length: points.rows }, designRow));
}

// With 8 rules the dual form's backward pass goes by rule, and with 64 by pairs of rows.
const CASES = SHAPES.flatMap((shape) => [
  { shape, functions: 2, outputs: 3 },
  { shape, functions: 3, outputs: 1 },
  { shape, functions: 4, outputs: 2 },
]);

describe.each(CASES)('$functions $shape functions and $outputs outputs', ({ shape, functions, outputs }) => {
  const grid = { standardizer, axes: [0, 1, 3].map((input) => ({ input, low: 0, span: 1 })), functions, shape };
  const targets = generated({ rows: ROWS, inputs: outputs, seed: 2 }, () => 0).x;
  const goals = Matrix.from1DArray(ROWS, outputs, [...targets.data]);
  const random = new Random(3);
  const premises = initialPremises(grid, 1.2);
  premises.data = premises.data.map((value) => value + 0.03 * random.uniform());
  const design = designOf(grid, premises, x);

  const rowsOf = (points) => {
    const rows = loadRows(grid, points, termsOf(standardizer, points));
    fuzzify(rows, premises);
    return rows;
  };
  const learned = (form) =>
    withScratch(() => {
      const rows = rowsOf(x);
      const { consequents, membershipGradients } = form({ grid, features: rows.features, targets, ridge: RIDGE });
      const gradient = premiseGradient(rows, premises, membershipGradients());
      return {
        gradient,
        predicted: ruleOutputs(grid, consequents, rowsOf(unseen).features).data.slice(0, 5 * outputs),
      };
    });

  /** Ridge least squares over consequents that are combinations of the basis' rows. */
  function expected(basis) {
    const reduced = design.mmul(basis.transpose());
    const products = reduced.transpose().mmul(reduced).add(basis.mmul(basis.transpose()).mul(RIDGE));
    const consequents = basis.transpose().mmul(solve(products, reduced.transpose().mmul(goals)));
    const loss = (data) =>
      designOf(grid, { ...premises, data }, x)
        .mmul(consequents)
        .sub(goals)
        .norm() **
        2 /
      2;
    const predicted = designOf(grid, premises, unseen).mmul(consequents).to1DArray();
    return { predicted, gradient: finiteDifferences(loss, premises.data) };
  }

  function expectSame(found, wanted, within) {
    expect(largestGap(found.predicted, wanted.predicted)).toBeLessThan(within);
    expect(largestGap(found.gradient, wanted.gradient)).toBeLessThan(100 * within);
    expect(Math.max(...wanted.gradient.map(Math.abs))).toBeGreaterThan(0.01);
  }

  test('the primal form matches a table of rules, and its gradient finite differences', () => {
    expectSame(learned(solvePrimal), expected(Matrix.eye(design.columns)), 1e-8);
  });

  test('the dual form agrees with the primal', () => {
    expectSame(
      learned((problem) => solveDual(problem, ROWS)),
      learned(solvePrimal),
      1e-11,
    );
  });

  test("with landmarks, it finds the best consequents within the landmarks' span", () => {
    expectSame(
      learned((problem) => solveDual(problem, 16)),
      expected(design.subMatrix(0, 15, 0, design.columns - 1)),
      1e-5,
    );
  });
});
