/** Direct oblimin with γ = 0 and no normalization, by Jennrich's (2002) gradient projection. */
import { inverse, Matrix } from 'ml-matrix';

const TOLERANCE = 1e-7;
const MAX_ITERATIONS = 5000;
const MAX_HALVINGS = 30;

export interface ObliqueFactors {
  /** A row per indicator, a column per factor. */
  pattern: number[][];
  correlations: number[][];
}

/** The quartimin criterion, ¼ Σ λ²ᵢⱼ λ²ᵢₖ over j ≠ k, of the pattern A T⁻ᵀ, and its gradient by T. */
function evaluate(loadings: Matrix, rotation: Matrix) {
  const inverted = inverse(rotation);
  const pattern = loadings.mmul(inverted.transpose());
  const squares = Matrix.mul(pattern, pattern);
  const others = Matrix.mul(squares, -1).addColumnVector(squares.sum('row'));
  const gradient = pattern.transpose().mmul(Matrix.mul(pattern, others)).mmul(inverted).transpose().mul(-1);
  return { rotation, pattern, criterion: Matrix.mul(squares, others).sum() / 4, gradient };
}

const withUnitColumns = (matrix: Matrix) =>
  matrix.divRowVector(Matrix.mul(matrix, matrix).sum('column').map(Math.sqrt));

function minimize(loadings: Matrix) {
  let current = evaluate(loadings, Matrix.eye(loadings.columns));
  for (let iteration = 0, step = 1; iteration < MAX_ITERATIONS; iteration++) {
    const { rotation, gradient, criterion } = current;
    const projected = Matrix.sub(gradient, rotation.clone().mulRowVector(Matrix.mul(rotation, gradient).sum('column')));
    const slope = projected.norm();
    if (slope < TOLERANCE) break;
    step *= 2;
    for (let halving = 0; halving < MAX_HALVINGS && current.criterion === criterion; halving++) {
      const tried = evaluate(loadings, withUnitColumns(Matrix.sub(rotation, Matrix.mul(projected, step))));
      if (criterion - tried.criterion > (slope * slope * step) / 2) current = tried;
      else step /= 2;
    }
    if (current.criterion === criterion) break;
  }
  return current;
}

/**
 * Each start is an orthogonal rotation of the same loadings, and the least criterion wins. Factors are ordered by the
 * variance that they explain, and signed so that their loadings sum above zero.
 */
export function oblimin(starts: readonly number[][][]): ObliqueFactors {
  const [{ pattern, rotation }] = starts
    .map((loadings) => minimize(new Matrix(loadings)))
    .sort((a, b) => a.criterion - b.criterion);
  const correlations = rotation.transpose().mmul(rotation);
  const variances = correlations.mmul(pattern.transpose()).mmul(pattern).diag();
  const order = [...variances.keys()].sort((a, b) => variances[b] - variances[a]);
  const signs = pattern.sum('column').map((total) => (total < 0 ? -1 : 1));
  return {
    pattern: pattern.to2DArray().map((row) => order.map((f) => signs[f] * row[f])),
    correlations: order.map((f) => order.map((g) => signs[f] * signs[g] * correlations.get(f, g))),
  };
}
