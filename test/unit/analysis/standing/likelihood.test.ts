/** The blocked likelihood against the textbook's, worked out on the whole covariance matrix. */
import * as fc from 'fast-check';
import { determinant, inverse, Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { designOf } from '../../../../shared/analysis/standing/design.ts';
import { crossProducts, solve } from '../../../../shared/analysis/standing/likelihood.ts';
import { minimize } from '../../../../shared/analysis/standing/minimize.ts';
import { Random } from '../../../../shared/numerics/random.ts';

const COUNTS = { fixed: 2, departments: 3, terms: 4 };

function generated(seed) {
  const random = new Random(seed);
  const observations = Array.from({ length: 40 }, () => {
    const time = random.below(5);
    return {
      teacher: `T${random.below(9)}`,
      time,
      term: time - 1,
      department: random.below(4) - 1,
      responses: 5 + random.below(40),
      fixed: [1, random.normal()],
      score: random.normal(),
    };
  }).sort((a, b) => a.time - b.time);
  const names = ['teacher', 'drift', 'persistence', 'teacherTerm', 'section', 'response', 'department', 'term'];
  return { observations, variances: Object.fromEntries(names.map((name) => [name, 0.1 + 0.8 * random.uniform()])) };
}

function covariance(a, b, v) {
  const ofTeacher =
    v.teacher + v.drift * v.persistence ** Math.abs(a.time - b.time) + v.teacherTerm * (a.time === b.time);
  return (
    ofTeacher * (a.teacher === b.teacher) +
    v.department * (a.department >= 0 && a.department === b.department) +
    v.term * (a.term >= 0 && a.term === b.term) +
    (v.section + v.response / a.responses) * (a === b)
  );
}

it('gives the restricted deviance, the fixed effects and their variance of generalized least squares', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const { observations, variances } = generated(seed);
    const v = new Matrix(observations.map((a) => observations.map((b) => covariance(a, b, variances))));
    const x = new Matrix(observations.map(({ fixed }) => fixed));
    const y = Matrix.columnVector(observations.map(({ score }) => score));
    const weighted = x.transpose().mmul(inverse(v));
    const information = weighted.mmul(x);
    const fixed = inverse(information).mmul(weighted).mmul(y);
    const residuals = Matrix.sub(y, x.mmul(fixed));
    const scale = residuals.transpose().mmul(inverse(v)).mmul(residuals).get(0, 0) / 38;

    const design = designOf(observations, COUNTS);
    const solution = solve(design, crossProducts(design, variances), variances);
    expect(solution.deviance).toBeCloseTo(
      Math.log(determinant(v) * determinant(information)) + 38 * Math.log(scale),
      5,
    );
    expect(solution.scale).toBeCloseTo(scale, 6);
    for (const i of [0, 1]) expect(solution.effects()[i]).toBeCloseTo(fixed.get(i, 0), 6);
    expect(solution.varianceOf(Float64Array.of(1, 0, 0, 0, 0, 0, 0, 0, 0))).toBeCloseTo(
      inverse(information).get(0, 0),
      6,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

it("finds the bottom of Rosenbrock's valley", () => {
  const [x, y] = minimize(([a, b]) => (1 - a) ** 2 + 10 * (b - a * a) ** 2, [-1.2, 1], 1e-9);
  expect(x).toBeCloseTo(1, 1);
  expect(y).toBeCloseTo(1, 1);
});
