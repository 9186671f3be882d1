import { type Matrix, zeros } from '../../numerics/matrix.ts';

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
  const centres = new Float64Array(cols);
  const scales = new Float64Array(cols);
  for (let j = 0; j < cols; j++) {
    let total = 0;
    for (let i = 0; i < rows; i++) total += data[i * cols + j];
    const centre = total / rows;
    let squares = 0;
    for (let i = 0; i < rows; i++) squares += (data[i * cols + j] - centre) * (data[i * cols + j] - centre);
    const deviation = Math.sqrt(squares / rows);
    centres[j] = centre;
    scales[j] = deviation > CONSTANT ? 1 / deviation : 0;
  }
  return { centres, scales };
}

export function standardize({ centres, scales }: Standardizer, { rows, cols, data }: Matrix): Matrix {
  const standard = zeros(rows, cols);
  const cells = standard.data;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) {
      const value = (data[i * cols + j] - centres[j]) * scales[j];
      cells[i * cols + j] = Math.abs(value) > MAX_STANDARD_SCORE ? Math.sign(value) * MAX_STANDARD_SCORE : value;
    }
  }
  return standard;
}
