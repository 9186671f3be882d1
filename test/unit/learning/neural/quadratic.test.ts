import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { minimizeQuadratic } from '../../../../shared/learning/estimators/linear/quadratic.ts';
import { fromRows } from '../../../../shared/numerics/matrix.ts';
import { Random } from '../../../../shared/numerics/random.ts';

/** The normal equations of ridge regression on inputs that share one factor. */
function ridgeProblem({ rows, inputs, alpha, seed }) {
  const random = new Random(seed);
  const levels = Array.from({ length: rows }, () => random.normal());
  const x = new Matrix(levels.map((level) => Array.from({ length: inputs }, () => level + 0.5 * random.normal())));
  const y = Matrix.columnVector(levels.map((level) => level + 0.5 * random.normal()));
  return { a: x.transpose().mmul(x).add(Matrix.eye(inputs).mul(alpha)), b: x.transpose().mmul(y) };
}

it('the least point meets the Karush-Kuhn-Tucker conditions, with more inputs than rows too', () => {
  const sizes = fc.record({
    rows: fc.integer({ min: 2, max: 30 }),
    inputs: fc.integer({ min: 1, max: 80 }),
    unbounded: fc.nat(1),
    alpha: fc.constantFrom(1e-4, 0.01, 10),
    seed: fc.nat(1000),
  });
  fc.assert(
    fc.property(sizes, (size) => {
      const [{ a, b }, bounded] = [ridgeProblem(size), size.inputs - size.unbounded];
      const x = [...minimizeQuadratic(fromRows(a.to2DArray()), Float64Array.from(b.to1DArray()), bounded)];
      const slopes = a.mmul(Matrix.columnVector(x)).sub(b).to1DArray();
      const violations = slopes.map((slope, i) => (i < bounded && x[i] === 0 ? -slope : Math.abs(slope)));
      expect(Math.min(...x.slice(0, bounded))).toBeGreaterThanOrEqual(0);
      expect(Math.max(...violations)).toBeLessThan(1e-7);
    }),
    { seed: 1, numRuns: 200 },
  );
});
