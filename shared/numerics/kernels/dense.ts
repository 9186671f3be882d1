import type { Matrix } from '../matrix.ts';
import code from './generated/dense.ts';
import { addressOf, f64, i32, kernelMatrix, kernels, withScratch } from './memory.ts';

export const dense = kernels<{
  multiply(c: number, a: number, b: number, rows: number, cols: number, depth: number): void;
  transposed(target: number, source: number, rows: number, cols: number): void;
  addScaledRows(target: number, source: number, scales: number, rows: number, cols: number): void;
  gram(c: number, a: number, b: number, rows: number, cols: number): void;
  solve(a: number, size: number, ridge: number, sides: number, count: number, scratch: number): void;
  squaredDistances(out: number, a: number, rows: number, others: number, count: number, inputs: number): void;
  factorizeSingle(a: number, size: number, ridge: number, scratch: number): boolean;
  substituteSingle(factor: number, size: number, side: number): void;
  multiplySymmetric(out: number, a: number, size: number, ridge: number, v: number): void;
  addDeviations(sums: number, x: number, rows: number, cols: number, centres: number, squared: boolean): void;
  scaleColumns(out: number, width: number, x: number, rows: number, cols: number, ...scaling: number[]): void;
  softmaxLoss(logits: number, classes: number, labels: number, rows: number): number;
  gatherRows(target: number, source: number, cols: number, rows: number, count: number): void;
}>(code);

const address = ({ data }: Matrix) => addressOf(data);

/** The matrix that `write` leaves at the address it is given. */
function result(rows: number, cols: number, write: (out: number) => void): Matrix {
  return withScratch(() => {
    const out = f64(rows * cols);
    write(out.byteOffset);
    return { rows, cols, data: out.slice() };
  });
}

/** A·B. A row of the result depends only on that row of A, to the last bit. */
export function multiply(a: Matrix, b: Matrix): Matrix {
  return withScratch(() => ({ rows: a.rows, cols: b.cols, data: multiplyInKernel(a, b).data.slice() }));
}

/** `multiply` into the kernels' memory, where the result lasts until the enclosing `withScratch` ends. */
export function multiplyInKernel(a: Matrix, b: Matrix): Matrix {
  const product = kernelMatrix(a.rows, b.cols);
  dense().multiply(product.data.byteOffset, address(a), address(b), a.rows, b.cols, a.cols);
  return product;
}

export function transpose(a: Matrix): Matrix {
  return result(a.cols, a.rows, (out) => dense().transposed(out, address(a), a.rows, a.cols));
}

/** `takeRows` into the kernels' memory, where the result lasts until the enclosing `withScratch` ends. */
export function gatherRows(a: Matrix, rows: ArrayLike<number>): Matrix {
  const taken = kernelMatrix(rows.length, a.cols);
  dense().gatherRows(taken.data.byteOffset, address(a), a.cols, i32(rows).byteOffset, rows.length);
  return taken;
}

/** AᵀA, or Aᵀ·diag(weights)·A. */
export function gram(a: Matrix, weights?: Float64Array): Matrix {
  return result(a.cols, a.cols, (out) => {
    const plain = address(a);
    const weighted = weights ? f64(a.data.length).byteOffset : plain;
    if (weights) dense().addScaledRows(weighted, plain, f64(weights).byteOffset, a.rows, a.cols);
    dense().gram(out, plain, weighted, a.rows, a.cols);
  });
}

/**
 * Solves (A + ridge · I) x = b for each row b of `sides`, by Cholesky's method, for a positive semi-definite A.
 * An unknown that the equations leave open is 0.
 */
export function solveEach(a: Matrix, sides: Matrix, ridge = 0): Matrix {
  return withScratch(() => {
    const x = f64(sides.data);
    dense().solve(f64(a.data).byteOffset, a.rows, ridge, x.byteOffset, sides.rows, f64(a.rows).byteOffset);
    return { ...sides, data: x.slice() };
  });
}

/** `solveEach` for one right side. */
export function solve(a: Matrix, b: ArrayLike<number>): Float64Array {
  return solveEach(a, { rows: 1, cols: a.rows, data: new Float64Array(b) }).data;
}

/** From each row of A to each row of B. Equal rows are at exactly 0. */
export function squaredDistances(a: Matrix, b: Matrix): Matrix {
  return result(a.rows, b.rows, (out) =>
    dense().squaredDistances(out, address(a), a.rows, address(transpose(b)), b.rows, a.cols),
  );
}

/** The inverse of A + ridge · I, which must be positive definite, and the logarithm of its determinant. */
export function invert({ rows, data }: Matrix, ridge: number): { inverse: Matrix; logDeterminant: number } {
  return withScratch(() => {
    const [factor, inverse] = [f64(data), f64(rows * rows)];
    for (let i = 0; i < rows; i++) inverse[i * rows + i] = 1;
    dense().solve(factor.byteOffset, rows, ridge, inverse.byteOffset, rows, f64(rows).byteOffset);
    // The solver leaves the reciprocals of Cholesky's diagonal.
    let logDeterminant = 0;
    for (let i = 0; i < rows; i++) logDeterminant -= 2 * Math.log(factor[i * rows + i]);
    return { inverse: { rows, cols: rows, data: inverse.slice() }, logDeterminant };
  });
}
