/**
 * A model that is monotone by construction: a sum of ramps, and of products of two ramps, whose coefficients have the
 * signs that make each term rise. Rounding keeps the order of sums and products, so this holds to the last bit.
 */
import { multiply } from '../../numerics/kernels/dense.ts';
import { kernelMatrix, withScratch } from '../../numerics/kernels/memory.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
import { clamp } from '../../numerics/stats.ts';
import { applyScaling, type Scaling } from '../inputs/scaling.ts';

/** 0 at `from`, 1 at `to`, and level beyond both. It falls if `from` is the greater, which only a free axis may. */
export interface Ramp {
  axis: number;
  from: number;
  to: number;
}

export interface Basis {
  /** Turns the indicators so that higher is better. */
  scaling: Scaling;
  /** The axes are the scaled indicators, followed by a weighted sum of them for each column of this. */
  sums: Matrix;
  ramps: Ramp[];
  /** Ramps a and b, by index. Each pair gives two terms: ab, for needing both, and −(1 − a)(1 − b), for needing either. */
  pairs: [number, number][];
}

export interface Surrogate extends Basis {
  /** A row for each term, then the intercepts. A column per output. */
  coefficients: Matrix;
}

export function axesOf({ scaling, sums }: Pick<Basis, 'scaling' | 'sums'>, x: Matrix): Matrix {
  const scaled = applyScaling(scaling, x, Number.POSITIVE_INFINITY);
  if (sums.cols === 0) return scaled;
  const summed = multiply(scaled, sums).data;
  const axes = zeros(x.rows, x.cols + sums.cols);
  for (let i = 0, at = 0; i < x.rows; i++) {
    for (let j = 0; j < x.cols; j++) axes.data[at++] = scaled.data[i * x.cols + j];
    for (let k = 0; k < sums.cols; k++) axes.data[at++] = summed[i * sums.cols + k];
  }
  return axes;
}

/** A column per term, and a last column of ones. It lasts until the enclosing `withScratch` ends. */
export function designMatrix({ ramps, pairs }: Pick<Basis, 'ramps' | 'pairs'>, axes: Matrix): Matrix {
  const design = kernelMatrix(axes.rows, ramps.length + 2 * pairs.length + 1);
  const [cells, values] = [design.data, axes.data];
  const axisOf = Int32Array.from(ramps, ({ axis }) => axis);
  const starts = Float64Array.from(ramps, ({ from }) => from);
  const slopes = Float64Array.from(ramps, ({ from, to }) => 1 / (to - from));
  const paired = Int32Array.from(pairs.flat());
  for (let i = 0, at = 0; i < axes.rows; i++) {
    const row = at;
    for (let k = 0; k < axisOf.length; k++) {
      const height = (values[i * axes.cols + axisOf[k]] - starts[k]) * slopes[k];
      cells[at++] = clamp(height, 0, 1);
    }
    for (let k = 0; k < paired.length; k += 2) {
      const a = cells[row + paired[k]];
      const b = cells[row + paired[k + 1]];
      cells[at++] = a * b;
      cells[at++] = -(1 - a) * (1 - b);
    }
    cells[at++] = 1;
  }
  return design;
}

/** A design has hundreds of columns, so it is made for this many rows at a time. */
const BLOCK_ROWS = 2000;

export function predictSurrogate(surrogate: Surrogate, x: Matrix): Matrix {
  const { cols, data } = axesOf(surrogate, x);
  const predicted = zeros(x.rows, surrogate.coefficients.cols);
  for (let first = 0; first < x.rows; first += BLOCK_ROWS) {
    const rows = Math.min(BLOCK_ROWS, x.rows - first);
    const block = { rows, cols, data: data.subarray(first * cols, (first + rows) * cols) };
    const part = withScratch(() => multiply(designMatrix(surrogate, block), surrogate.coefficients));
    predicted.data.set(part.data, first * predicted.cols);
  }
  return predicted;
}
