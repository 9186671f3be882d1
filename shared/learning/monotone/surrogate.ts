/**
 * A model that is monotone by construction: a sum of ramps, and of products of two ramps, whose coefficients have the
 * signs that make each term rise. Rounding keeps the order of sums and products, so this holds to the last bit.
 */
import { multiply } from '../../numerics/kernels/dense.ts';
import { type Matrix, zeros } from '../../numerics/matrix.ts';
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

/** A column per term, and a last column of ones. */
export function designMatrix({ ramps, pairs }: Pick<Basis, 'ramps' | 'pairs'>, axes: Matrix): Matrix {
  const design = zeros(axes.rows, ramps.length + 2 * pairs.length + 1);
  const { cols, data } = design;
  const values = axes.data;
  ramps.forEach(({ axis, from, to }, column) => {
    const slope = 1 / (to - from);
    for (let at = column, source = axis; at < data.length; at += cols, source += axes.cols) {
      data[at] = Math.min(1, Math.max(0, (values[source] - from) * slope));
    }
  });
  pairs.forEach(([a, b], k) => {
    for (let row = 0, at = ramps.length + 2 * k; row < data.length; row += cols, at += cols) {
      data[at] = data[row + a] * data[row + b];
      data[at + 1] = -(1 - data[row + a]) * (1 - data[row + b]);
    }
  });
  for (let at = cols - 1; at < data.length; at += cols) data[at] = 1;
  return design;
}

export function predictSurrogate(surrogate: Surrogate, x: Matrix): Matrix {
  return multiply(designMatrix(surrogate, axesOf(surrogate, x)), surrogate.coefficients);
}
