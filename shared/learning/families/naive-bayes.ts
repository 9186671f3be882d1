import { multiply, transpose } from '../../numerics/kernels/dense.ts';
import { type Matrix, rowOf, zeros } from '../../numerics/matrix.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { LOG_ZERO, softmax, targetsOf } from '../estimators/outputs.ts';
import { between } from '../estimators/settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

type BayesSettings = {
  /** Added to each variance within a grade, as a share of the input's whole variance. */
  smoothing: number;
};

interface BayesState {
  standardizer: Standardizer;
  /** A grade's log-probability is a quadratic in the inputs: a column of weights on `powersOf`. */
  weights: Matrix;
}

/** 1, then each standardized input and its square. */
function powersOf(standardizer: Standardizer, x: Matrix): Matrix {
  const { rows, cols, data } = standardize(standardizer, x);
  const powers = zeros(rows, 1 + 2 * cols);
  for (let i = 0, cell = 0; i < rows; i++) {
    powers.data[cell++] = 1;
    for (let j = i * cols; j < (i + 1) * cols; j++) {
      powers.data[cell++] = data[j];
      powers.data[cell++] = data[j] * data[j];
    }
  }
  return powers;
}

/** From each grade's sums of `powersOf`: log count − ½ Σ (log variance + (x − mean)² / variance), multiplied out. */
function weightsOf(sums: Matrix, smoothing: number): Matrix {
  const weights = zeros(sums.rows, sums.cols);
  for (let grade = 0; grade < sums.rows; grade++) {
    const [totals, terms] = [rowOf(sums, grade), rowOf(weights, grade)];
    const [count] = totals;
    terms[0] = count ? Math.log(count) : LOG_ZERO;
    for (let j = 1; count && j < sums.cols; j += 2) {
      const mean = totals[j] / count;
      const variance = Math.max(0, totals[j + 1] / count - mean * mean) + smoothing;
      terms[0] -= (Math.log(variance) + (mean * mean) / variance) / 2;
      terms[j] = mean / variance;
      terms[j + 1] = -0.5 / variance;
    }
  }
  return transpose(weights);
}

function predictChain(states: readonly BayesState[], x: Matrix): Matrix[] {
  const powers = powersOf(states[0].standardizer, x);
  return states.map(({ weights }) => softmax(multiply(powers, weights)));
}

const defaults: BayesSettings = { smoothing: 0.01 };

/** Gaussian naive Bayes: within a grade, the inputs are taken as independent and normal. */
export const naiveBayes: Family<BayesSettings, BayesState> = {
  name: 'naive-bayes',
  readable: true,
  gradesOnly: true,
  defaults,
  allowed: { smoothing: between(1e-9, 1000) },
  grid: (_, effort) =>
    combinations(defaults, { smoothing: effort === 'paper' ? [0.01, 1e-9, 0.001, 0.1, 0.3, 1, 3] : [0.01, 0.3, 1e-9] }),
  chain: () => '',
  cost: ({ rows, inputs, classes }, chain) => 0.05 * chain.length + rows * inputs * (2e-5 + 2e-6 * classes),
  fit(examples, chain) {
    const standardizer = fitStandardizer(examples.x);
    const sums = multiply(transpose(targetsOf(examples)), powersOf(standardizer, examples.x));
    return chain.map(({ smoothing }) => ({ standardizer, weights: weightsOf(sums, smoothing) }));
  },
  predict: (state, x) => predictChain([state], x)[0],
  predictChain,
};
