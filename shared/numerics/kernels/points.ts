import type { Matrix } from '../matrix.ts';
import code from './generated/points.ts';
import { f32, f64, i32, kernels, narrowed, withScratch } from './memory.ts';

type Kernel = (...values: (number | boolean)[]) => number;
type Name =
  | `set${'Points' | 'Cache' | 'Gamma' | 'Arrays'}`
  | 'begin'
  | 'writeHeldOut'
  | 'optimize'
  | 'intercept'
  | 'scaleBounds'
  | 'expand'
  | 'indexPoints'
  | 'findNearest';
export const pointKernels = kernels<Record<Name, Kernel>>(code);

/** Training rows as the kernels read them: a run of `stride` values for each input, padded with zeros. */
export interface Points {
  count: number;
  stride: number;
  values: Float32Array;
}

export function pointsOf({ cols, data }: Matrix, rows: ArrayLike<number>): Points {
  const count = rows.length;
  const stride = (count + 7) & ~7;
  const values = new Float32Array(stride * cols);
  for (let i = 0; i < count; i++) for (let j = 0; j < cols; j++) values[j * stride + i] = data[rows[i] * cols + j];
  return { count, stride, values };
}

/** A weighted sum of Gaussians, one on each point. */
export interface Expansion {
  gamma: number;
  weights: Float32Array;
}

/** Each expansion's value at each row of x. They share distances, and neighbours with one γ share Gaussians. */
export function expand({ stride, values }: Points, expansions: readonly Expansion[], x: Matrix): Float64Array[] {
  return withScratch(() => {
    const out = f64(expansions.length * x.rows);
    const weights = f32(expansions.length * stride);
    for (const [m, expansion] of expansions.entries()) weights.set(expansion.weights, m * stride);
    pointKernels().expand(
      out.byteOffset,
      narrowed(x.data),
      x.rows,
      x.cols,
      f32(values).byteOffset,
      stride,
      weights.byteOffset,
      f32(expansions.map(({ gamma }) => gamma)).byteOffset,
      expansions.length,
      f32(2 * stride).byteOffset,
    );
    return expansions.map((_, m) => out.slice(m * x.rows, (m + 1) * x.rows));
  });
}

/** k to a row, nearest first. */
export interface Neighbours {
  k: number;
  positions: Int32Array;
  squaredDistances: Float32Array;
}

/** Of points equally far away, the earlier one counts as nearer. */
export function nearest({ count, stride, values }: Points, x: Matrix, k: number): Neighbours {
  return withScratch(() => {
    const positions = i32(x.rows * k);
    const squares = f32(x.rows * k);
    const { indexPoints, findNearest } = pointKernels();
    const index = i32((Math.ceil(x.cols / 2) + 2) * ((count + 15) & ~15));
    indexPoints(f32(values).byteOffset, count, stride, x.cols, index.byteOffset);
    // The kth least of the groups' minima bounds the kth distance, the more tightly the more groups there are.
    const groups = 2 ** Math.ceil(Math.log2(Math.max(16, 2 * k)));
    const scratch = i32(groups + x.cols).byteOffset;
    findNearest(positions.byteOffset, squares.byteOffset, k, narrowed(x.data), x.rows, groups, scratch);
    return { k, positions: positions.slice(), squaredDistances: squares.slice() };
  });
}
