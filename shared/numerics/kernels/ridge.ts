/** Large ridge systems in mixed precision: a single-precision Cholesky factor preconditions conjugate gradients. */
import { type Matrix, rowOf, zeros } from '../matrix.ts';
import { dot } from '../stats.ts';
import { dense, solveEach } from './dense.ts';
import { addressOf, f32, f64, narrowed, withScratch } from './memory.ts';

/** Iterations stop when the squared error, in the norm of the matrix, is about this share of the solution's. */
const TOLERANCE = 1e-9;
const MAX_ITERATIONS = 12;
/** With fewer unknowns per right side, the iterations cost more than single precision saves. */
const MIN_UNKNOWNS = 300;
/** A ridge under this share of the mean diagonal is lost in single precision's rounding. */
const MIN_RIDGE = 2e-5;

/** Adds the solution to x, which starts at zero. Returns whether it converged. */
function conjugateGradients(matrix: number, ridge: number, factor: number, b: Float64Array, x: Float64Array): boolean {
  const size = b.length;
  const [direction, product, preconditioned, residual] = [f64(size), f64(size), f32(size), b.slice()];
  for (let iteration = 0, previous = Number.POSITIVE_INFINITY; iteration < MAX_ITERATIONS; iteration++) {
    preconditioned.set(residual);
    dense().substituteSingle(factor, size, preconditioned.byteOffset);
    const error = dot(residual, new Float64Array(preconditioned));
    if (error <= TOLERANCE * dot(x, b)) {
      // The factor is close to exact, so this last correction gains a few more digits for no further product.
      for (let i = 0; i < size; i++) x[i] += preconditioned[i];
      return true;
    }
    for (let i = 0; i < size; i++) direction[i] = preconditioned[i] + (error / previous) * direction[i];
    dense().multiplySymmetric(product.byteOffset, matrix, size, ridge, direction.byteOffset);
    const step = error / dot(direction, product);
    for (let i = 0; i < size; i++) {
      x[i] += step * direction[i];
      residual[i] -= step * product[i];
    }
    previous = error;
  }
  return false;
}

function inMixedPrecision(a: Matrix, sides: Matrix, ridge: number): Matrix | null {
  const size = a.rows;
  let trace = 0;
  for (let i = 0; i < size; i++) trace += a.data[i * size + i];
  if (size < MIN_UNKNOWNS * Math.sqrt(sides.rows) || ridge < (MIN_RIDGE * trace) / size) return null;
  const [matrix, factor] = [addressOf(a.data), narrowed(a.data)];
  // A dropped pivot would hide its unknown from the iterations.
  if (!dense().factorizeSingle(factor, size, ridge, f32(size).byteOffset)) return null;
  const x = zeros(sides.rows, size);
  for (let k = 0; k < sides.rows; k++) {
    if (!conjugateGradients(matrix, ridge, factor, rowOf(sides, k), rowOf(x, k))) return null;
  }
  return x;
}

/** `solveEach` to about six digits, in half the time on a large system. Only the upper triangle of A is read. */
export function solveRidge(a: Matrix, sides: Matrix, ridge: number): Matrix {
  return withScratch(() => inMixedPrecision(a, sides, ridge)) ?? solveEach(a, sides, ridge);
}
