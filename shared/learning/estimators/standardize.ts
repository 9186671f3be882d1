import { dense } from '../../numerics/kernels/dense.ts';
import { addressOf, f64, kernelMatrix, withScratch } from '../../numerics/kernels/memory.ts';
import type { Matrix } from '../../numerics/matrix.ts';

/** Turns a cell into (value − centre) · scale. A constant column has scale 0. */
export interface Standardizer {
  centres: Float64Array;
  scales: Float64Array;
}

/** Inputs span about 0–1, so a smaller standard deviation is rounding error. */
const CONSTANT = 1e-9;
/** Far beyond any real value, yet small enough to square and sum in single precision. */
const MAX_STANDARD_SCORE = 1e6;

/** Uses the population standard deviation, as scikit-learn's StandardScaler does. */
export function fitStandardizer({ rows, cols, data }: Matrix): Standardizer {
  return withScratch(() => {
    const x = addressOf(data);
    const meanDeviations = (centres: Float64Array, squared: boolean) => {
      const sums = f64(cols);
      dense().addDeviations(sums.byteOffset, x, rows, cols, addressOf(centres), squared);
      return sums.map((total) => total / rows);
    };
    const centres = meanDeviations(f64(cols), false);
    const deviations = meanDeviations(centres, true).map(Math.sqrt);
    return { centres, scales: deviations.map((deviation) => (deviation > CONSTANT ? 1 / deviation : 0)) };
  });
}

/** The standardized inputs, then `ones` columns of 1. It lasts until the enclosing `withScratch` ends. */
export function designMatrix({ centres, scales }: Standardizer, { rows, cols, data }: Matrix, ones: number): Matrix {
  const design = kernelMatrix(rows, cols + ones);
  withScratch(() => {
    const scaling = [addressOf(centres), addressOf(scales), MAX_STANDARD_SCORE];
    dense().scaleColumns(design.data.byteOffset, design.cols, addressOf(data), rows, cols, ...scaling);
  });
  return design;
}

export function standardize(standardizer: Standardizer, x: Matrix): Matrix {
  return withScratch(() => ({ ...x, data: designMatrix(standardizer, x, 0).data.slice() }));
}
