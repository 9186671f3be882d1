import { gram, multiply } from '../../numerics/kernels/dense.ts';
import { f64, withScratch } from '../../numerics/kernels/memory.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { combinations, type Examples, type Family, type FitContext } from '../estimators/family.ts';
import { logisticPath } from '../estimators/linear/logistic.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';
import { softmax } from '../estimators/outputs.ts';
import { between, oneOf } from '../estimators/settings.ts';
import { designMatrix, fitStandardizer, type Standardizer } from '../estimators/standardize.ts';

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
  return withScratch(() => {
    const design = designMatrix(states[0].standardizer, x, 1);
    return states.map(({ weights, grades }) =>
      grades ? softmax(multiply(design, weights)) : multiply(design, weights),
    );
  });
}

function fitChain(examples: Examples, chain: readonly LinearSettings[], context: FitContext): LinearState[] {
  // Both passes over the inputs then read them in place.
  const x = { ...examples.x, data: f64(examples.x.data) };
  const standardizer = fitStandardizer(x);
  const design = designMatrix(standardizer, x, 1);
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
  fit: (examples, chain, context) => withScratch(() => fitChain(examples, chain, context)),
  predict: (state, x) => predictChain([state], x)[0],
  predictChain,
};
