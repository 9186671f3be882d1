import { multiply } from '../../../numerics/kernels/dense.ts';
import { type Matrix, range, zeros } from '../../../numerics/matrix.ts';
import type { Examples, FitContext } from '../family.ts';
import { crossEntropy } from './cross-entropy.ts';
import { minimizeQuadratic } from './quadratic.ts';

const MAX_STEPS = 50;
/** The shortest share of a Newton step that the line search tries. */
const MIN_LENGTH = 1e-3;
/** Newton's method stops when a step lowers the loss by less than this per row. */
const CONVERGED = 1e-6;
/** Keeps the intercept of an absent grade finite. */
const INTERCEPT_PENALTY = 1e-3;
/** The Hessian starts from this many evenly spaced rows for each column; the gradient is always exact. */
const HESSIAN_ROWS = 50;
/** It takes twice as many rows after a step that had to be shortened, or gained more than this share of the one before. */
const SLOW = 0.3;

/**
 * Multinomial logistic regression by Newton's method; `design` ends in a column of ones. Returns a function from
 * the penalty to the weights (columns × grades), which starts each fit from the one before. It lasts until the
 * enclosing `withScratch` ends.
 *
 * When `ordered`, grade k's slopes are k times one non-negative vector (the adjacent-category model), so raising
 * an input can only move probability to later grades.
 */
export function logisticPath(
  design: Matrix,
  { y, classes }: Examples,
  ordered: boolean,
  context: FitContext,
): (alpha: number) => Matrix {
  const { rows, cols } = design;
  const slopes = (cols - 1) * (ordered ? 1 : classes);
  const count = slopes + classes;
  // Weight w is multiples[w] times the parameter at parameterOf[w].
  const parameterOf = range(cols * classes).map((w) =>
    w >= (cols - 1) * classes ? slopes + (w % classes) : ordered ? w / classes : w,
  );
  const multiples = Float64Array.from(parameterOf, (parameter, w) => (ordered && parameter < slopes ? w % classes : 1));
  const weightsOf = (parameters: Float64Array): Matrix => ({
    rows: cols,
    cols: classes,
    data: multiples.map((multiple, w) => multiple * parameters[parameterOf[w]]),
  });
  const entropy = crossEntropy(design, y, classes);
  let stride = Math.max(1, Math.floor(rows / (HESSIAN_ROWS * cols)));

  function evaluate(parameters: Float64Array, penalties: Float64Array) {
    let loss = entropy.loss(weightsOf(parameters));
    for (let p = 0; p < count; p++) loss += (penalties[p] * parameters[p] * parameters[p]) / 2;
    return { parameters, loss };
  }

  function currentGradient(): Float64Array {
    const byWeight = entropy.gradient();
    const gradient = new Float64Array(count);
    for (let w = 0; w < byWeight.length; w++) gradient[parameterOf[w]] += multiples[w] * byWeight[w];
    return gradient;
  }

  function addBlock(hessian: Float64Array, block: Float64Array, a: number, b: number, sign: number): void {
    for (let i = 0, v = a; i < cols; i++, v += classes) {
      for (let j = 0, w = b; j < cols; j++, w += classes) {
        hessian[parameterOf[v] * count + parameterOf[w]] += sign * multiples[v] * multiples[w] * block[i * cols + j];
      }
    }
  }

  /** The block for grades a and b is Xᵀ diag(pₐ (δₐᵦ − pᵦ)) X, so each row of blocks sums to zero. */
  function currentHessian(): Matrix {
    const hessian = zeros(count, count);
    for (const { a, b, block } of entropy.curvatures(stride)) {
      for (const row of [a, b]) for (const col of [a, b]) addBlock(hessian.data, block, row, col, row === col ? 1 : -1);
    }
    return hessian;
  }

  let start: Float64Array = new Float64Array(count);
  return (alpha) => {
    const penalties = new Float64Array(count).fill(alpha).fill(INTERCEPT_PENALTY, slopes);
    let current = evaluate(start, penalties);
    for (let step = 0, gain = Number.POSITIVE_INFINITY; step < MAX_STEPS && gain > CONVERGED * rows; step++) {
      context.checkTime();
      const { parameters, loss } = current;
      const hessian = currentHessian();
      const gradient = currentGradient();
      const side = multiply(hessian, { rows: count, cols: 1, data: parameters }).data.map(
        (value, p) => value - gradient[p],
      );
      for (let p = 0; p < count; p++) hessian.data[p * count + p] += penalties[p];
      const newton = minimizeQuadratic(hessian, side, ordered ? slopes : 0);
      let length = 1;
      for (; length > MIN_LENGTH; length /= 2) {
        const tried = evaluate(
          parameters.map((value, p) => (1 - length) * value + length * newton[p]),
          penalties,
        );
        if (tried.loss < loss) {
          current = tried;
          break;
        }
      }
      if (current.loss === loss) current = evaluate(parameters, penalties);
      const misled = stride > 1 && (length < 1 || loss - current.loss > SLOW * gain);
      if (misled) stride = Math.ceil(stride / 2);
      gain = misled ? Number.POSITIVE_INFINITY : loss - current.loss;
    }
    start = current.parameters;
    return weightsOf(start);
  };
}
