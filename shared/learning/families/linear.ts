import { gram, multiply } from '../../numerics/kernels/dense.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { logisticPath } from '../estimators/linear/logistic.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';
import { softmax } from '../estimators/outputs.ts';
import { between, oneOf } from '../estimators/settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

type LinearSettings = {
  /** The penalty on squared weights of standardized inputs: scikit-learn's `alpha`, or 1 / `C`. */
  alpha: number;
  weights: string;
};

interface LinearState {
  standardizer: Standardizer;
  /** A row per input, then the intercepts. */
  weights: Matrix;
  grades: boolean;
}

/** The standardized inputs and a column of ones. */
function designOf(standardizer: Standardizer, x: Matrix): Matrix {
  const { rows, cols, data } = standardize(standardizer, x);
  const design = zeros(rows, cols + 1);
  const cells = design.data.fill(1);
  for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) cells[i * (cols + 1) + j] = data[i * cols + j];
  return design;
}

function ridgePath(design: Matrix, y: Float64Array, nonNegative: boolean): (alpha: number) => Matrix {
  const { rows, cols } = design;
  const products = gram(design);
  const side = multiply({ rows: 1, cols: rows, data: y }, design).data;
  return (alpha) => {
    const data = products.data.slice();
    for (let j = 0; j < cols - 1; j++) data[j * cols + j] += alpha;
    return { rows: cols, cols: 1, data: minimizeQuadratic({ ...products, data }, side, nonNegative ? cols - 1 : 0) };
  };
}

function predictChain(states: readonly LinearState[], x: Matrix): Matrix[] {
  const design = designOf(states[0].standardizer, x);
  return states.map(({ weights, grades }) => (grades ? softmax(multiply(design, weights)) : multiply(design, weights)));
}

const defaults: LinearSettings = { alpha: 1, weights: 'free' };

/** Ridge regression for numeric ratings, and logistic regression for grades. */
export const linear: Family<LinearSettings, LinearState> = {
  name: 'linear',
  readable: true,
  defaults,
  allowed: { alpha: between(1e-9, 1e9), weights: oneOf('free', 'non-negative') },
  grid: ({ classes }) =>
    classes
      ? combinations(defaults, { alpha: [1, 10, 0.1, 100, 0.01] })
      : combinations(defaults, { weights: ['free', 'non-negative'], alpha: [10, 30, 1, 100, 300, 0.01] }),
  chain: ({ weights }) => weights,
  cost: ({ rows, inputs, classes }, chain) =>
    classes
      ? (chain.length + 1) * (0.1 + rows * classes * (4e-4 + 2e-7 * (classes + 1) * (inputs + 8) ** 2))
      : 0.03 * chain.length + rows * inputs * (3e-5 + 6e-8 * inputs),
  fit(examples, chain, context) {
    const standardizer = fitStandardizer(examples.x);
    const design = designOf(standardizer, examples.x);
    const nonNegative = chain[0].weights === 'non-negative';
    const grades = examples.classes > 0;
    const fitAt = grades
      ? logisticPath(design, examples, nonNegative, context)
      : ridgePath(design, examples.y, nonNegative);
    const states: LinearState[] = [];
    for (const [position, { alpha }] of [...chain.entries()].sort(([, a], [, b]) => b.alpha - a.alpha)) {
      states[position] = { standardizer, weights: fitAt(alpha), grades };
    }
    return states;
  },
  predict: (state, x) => predictChain([state], x)[0],
  predictChain,
  monotone: (settings) => ({ ...settings, weights: 'non-negative' }),
};
