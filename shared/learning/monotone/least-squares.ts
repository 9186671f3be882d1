import { gram, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, takeColumns, takeRows, zeros } from '../../numerics/matrix.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';

export interface Penalty {
  /** Whether the term's coefficient may be negative. */
  isFree: boolean;
  /** The ridge, as a share of the term's variance. */
  ridge: number;
}

/** Keeps the equations solvable beside a constant term. */
const LEAST_RIDGE = 1e-9;

/** Non-negative ridge regression of each column of `targets`. The design's last column is the intercept's. */
export function fitCoefficients(design: Matrix, targets: Matrix, terms: readonly Penalty[]): Matrix {
  const size = design.cols;
  const products = gram(design);
  terms.forEach(({ ridge }, k) => {
    const squares = products.data[k * size + k] - products.data[k * size + size - 1] ** 2 / design.rows;
    products.data[k * size + k] += ridge * squares + LEAST_RIDGE * design.rows;
  });
  const bounded = [...terms.keys()].filter((k) => !terms[k].isFree);
  const order = [...bounded, ...[...terms.keys()].filter((k) => terms[k].isFree), size - 1];
  const ordered = bounded.length === terms.length ? products : takeColumns(takeRows(products, order), order);
  const coefficients = zeros(size, targets.cols);
  for (let c = 0; c < targets.cols; c++) {
    const side = multiply({ rows: 1, cols: design.rows, data: columnOf(targets, c) }, design).data;
    const solution = minimizeQuadratic(
      ordered,
      Float64Array.from(order, (k) => side[k]),
      bounded.length,
    );
    order.forEach((k, at) => {
      coefficients.data[k * targets.cols + c] = solution[at];
    });
  }
  return coefficients;
}
