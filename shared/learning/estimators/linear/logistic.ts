import { gram, multiply, transpose } from '../../../numerics/kernels/dense.ts';
import { type Matrix, range, takeRows, zeros } from '../../../numerics/matrix.ts';
import type { Examples, FitContext } from '../family.ts';
import { softmax } from '../outputs.ts';
import { minimizeQuadratic } from './quadratic.ts';

const MAX_STEPS = 50;
/** Newton's method stops when a step lowers the loss by less than this per row. */
const CONVERGED = 1e-6;
/** Keeps the intercept of an absent grade finite. */
const INTERCEPT_PENALTY = 1e-3;
/** Multiplications allowed for one Hessian. Past this, it comes from evenly spaced rows; the gradient stays exact. */
const HESSIAN_WORK = 1e9;

/**
 * Multinomial logistic regression by Newton's method; `design` ends in a column of ones. Returns a function from
 * the penalty to the weights (columns × grades), which starts each fit from the one before.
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
  const columns = transpose(design);
  const stride = Math.ceil(rows / Math.max(10 * cols, (4 * HESSIAN_WORK) / (cols * classes) ** 2));
  const sampled = range(Math.ceil(rows / stride)).map((i) => i * stride);
  const sample = stride > 1 ? takeRows(design, sampled) : design;

  function evaluate(parameters: Float64Array, penalties: Float64Array) {
    const probabilities = softmax(multiply(design, weightsOf(parameters))).data;
    let loss = 0;
    for (let i = 0; i < rows; i++) loss -= Math.log(probabilities[i * classes + y[i]]);
    for (let p = 0; p < count; p++) loss += (penalties[p] * parameters[p] * parameters[p]) / 2;
    return { parameters, probabilities, loss };
  }

  function gradientOf(probabilities: Float64Array): Float64Array {
    const errors = probabilities.slice();
    for (let i = 0; i < rows; i++) errors[i * classes + y[i]] -= 1;
    const byWeight = multiply(columns, { rows, cols: classes, data: errors }).data;
    const gradient = new Float64Array(count);
    for (let w = 0; w < byWeight.length; w++) gradient[parameterOf[w]] += multiples[w] * byWeight[w];
    return gradient;
  }

  function addBlock(hessian: Float64Array, block: Float64Array, a: number, b: number): void {
    for (let i = 0, v = a; i < cols; i++, v += classes) {
      for (let j = 0, w = b; j < cols; j++, w += classes) {
        hessian[parameterOf[v] * count + parameterOf[w]] += multiples[v] * multiples[w] * block[i * cols + j];
      }
    }
  }

  /** The block for grades a and b is Xᵀ diag(pₐ (δₐᵦ − pᵦ)) X. */
  function hessianOf(probabilities: Float64Array): Matrix {
    const hessian = zeros(count, count);
    const curvature = new Float64Array(sampled.length);
    for (let a = 0; a < classes; a++) {
      for (let b = a; b < classes; b++) {
        for (let i = 0; i < sampled.length; i++) {
          const start = sampled[i] * classes;
          curvature[i] = stride * probabilities[start + a] * ((a === b ? 1 : 0) - probabilities[start + b]);
        }
        const block = gram(sample, curvature).data;
        addBlock(hessian.data, block, a, b);
        if (a !== b) addBlock(hessian.data, block, b, a);
      }
    }
    return hessian;
  }

  let start: Float64Array = new Float64Array(count);
  return (alpha) => {
    const penalties = new Float64Array(count).fill(alpha).fill(INTERCEPT_PENALTY, slopes);
    let current = evaluate(start, penalties);
    for (let step = 0, gain = Number.POSITIVE_INFINITY; step < MAX_STEPS && gain > CONVERGED * rows; step++) {
      context.checkTime();
      const { parameters, probabilities, loss } = current;
      const hessian = hessianOf(probabilities);
      const gradient = gradientOf(probabilities);
      const side = multiply(hessian, { rows: count, cols: 1, data: parameters }).data.map(
        (value, p) => value - gradient[p],
      );
      for (let p = 0; p < count; p++) hessian.data[p * count + p] += penalties[p];
      const newton = minimizeQuadratic(hessian, side, ordered ? slopes : 0);
      for (let length = 1; length > 1e-3 && current.loss === loss; length /= 2) {
        const tried = evaluate(
          parameters.map((value, p) => (1 - length) * value + length * newton[p]),
          penalties,
        );
        if (tried.loss < loss) current = tried;
      }
      gain = loss - current.loss;
    }
    start = current.parameters;
    return weightsOf(start);
  };
}
