/** The restricted likelihood of the mixed model, and its effects, for given variances. */
import { columnCount, type Design } from './design.ts';
import { LevelFilter, type TeacherVariances } from './level-filter.ts';

/** Keeps the equations solvable where one fixed effect repeats another. */
const FLAT_PRIOR = 1e-7;

export interface Variances extends TeacherVariances {
  department: number;
  term: number;
}

/** With V the covariance of the sections given departments and terms: log |V|, and A' V⁻¹ A for A = [score, effects]. */
export interface CrossProducts {
  logDeterminant: number;
  /** Row-major; only the lower triangle is filled. */
  products: Float64Array;
}

/** The log of a long product, which takes a logarithm only before the product would overflow or vanish. */
class LogProduct {
  #log = 0;
  #product = 1;

  multiply(factor: number): void {
    this.#product *= factor;
    if (this.#product > 1e-100 && this.#product < 1e100) return;
    this.#log = this.log;
    this.#product = 1;
  }

  get log(): number {
    return this.#log + Math.log(this.#product);
  }
}

const rowStart = (i: number) => (i * (i + 1)) >> 1;

/** Adds to a lower triangle that is packed row after row. */
function addOuterProduct(triangle: Float64Array, vector: Float64Array, length: number, weight: number): void {
  for (let i = 0, at = 0; i < length; i++) {
    const scaled = weight * vector[i];
    for (let j = 0; j <= i; j++) triangle[at++] += scaled * vector[j];
  }
}

/** Moves one teacher's triangle into the whole model's matrix. */
function scatter(triangle: Float64Array, columns: number[], matrix: Float64Array, size: number): void {
  for (let i = 0, at = 0; i < columns.length; i++) {
    const start = columns[i] * size;
    for (let j = 0; j <= i; j++) {
      matrix[start + columns[j]] += triangle[at];
      triangle[at++] = 0;
    }
  }
}

/** Splits each of a teacher's terms into its weighted mean, which the filter whitens, and the deviations from that. */
export function crossProducts(design: Design, variances: TeacherVariances): CrossProducts {
  const { values, blocks } = design;
  const size = columnCount(design);
  const products = new Float64Array(size * size);
  const row = new Float64Array(size);
  const deviation = new Float64Array(size);
  const constant = new Float64Array(size);
  const drift = new Float64Array(size);
  const triangle = new Float64Array(rowStart(size));
  const filter = new LevelFilter(variances);
  const { section, response } = variances;
  const determinant = new LogProduct();

  for (const { columns, width, terms, offset } of blocks) {
    let at = offset;
    let length = width;
    filter.restart();
    for (let j = 0; j < columns.length; j++) constant[j] = drift[j] = 0;
    for (const { gap, sections, hasEffect } of terms) {
      let precision = 1 / (section + response * values[at]);
      for (let j = 0; j < width; j++) row[j] = values[at + 1 + j];
      at += width + 1;
      // West's update of a weighted mean and of the cross-products around it.
      for (let s = 1; s < sections; s++, at += width + 1) {
        const own = 1 / (section + response * values[at]);
        const share = own / (precision + own);
        for (let j = 0; j < width; j++) {
          deviation[j] = values[at + 1 + j] - row[j];
          row[j] += share * deviation[j];
        }
        addOuterProduct(triangle, deviation, width, precision * share);
        determinant.multiply(1 / (precision * share));
        precision += own;
      }
      for (let j = width; j < length; j++) row[j] = 0;
      if (hasEffect) row[length++] = 1;

      filter.observe(gap, precision);
      const { decay, constantGain, driftGain, forecastVariance } = filter;
      for (let j = 0; j < length; j++) {
        const error = row[j] - constant[j] - decay * drift[j];
        constant[j] += constantGain * error;
        drift[j] = decay * drift[j] + driftGain * error;
        row[j] = error;
      }
      addOuterProduct(triangle, row, length, 1 / forecastVariance);
      determinant.multiply(forecastVariance);
    }
    scatter(triangle, columns, products, size);
  }
  return { logDeterminant: determinant.log, products };
}

export interface Solution {
  /** Minus twice the restricted log-likelihood, but for a constant, with the variances' common factor profiled out. */
  deviance: number;
  /** That factor. */
  scale: number;
  /** The fixed effects, the departments and the terms. */
  effects(): Float64Array;
  /** The variance of a weighted sum of the effects around its estimate, to be multiplied by `scale`. */
  varianceOf(weights: Float64Array): number;
}

/** Overwrites the vector with L⁻¹ of it, for a packed lower triangle L, and returns its sum of squares. */
function forwardSolve(factor: Float64Array, vector: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) {
    const start = rowStart(i);
    let even = 0;
    let odd = i % 2 === 1 ? factor[start + i - 1] * vector[i - 1] : 0;
    for (let k = 1; k < i; k += 2) {
      even += factor[start + k - 1] * vector[k - 1];
      odd += factor[start + k] * vector[k];
    }
    const value = (vector[i] - even - odd) / factor[start + i];
    vector[i] = value;
    squares += value * value;
  }
  return squares;
}

/** Solves Henderson's equations for the fixed effects, departments and terms, by Cholesky's factor L. */
export function solve(design: Design, { products, logDeterminant }: CrossProducts, variances: Variances): Solution {
  const { fixed, departments, terms, sections } = design;
  const size = columnCount(design);
  const count = size - 1;
  const factor = new Float64Array(rowStart(count));
  let determinants = logDeterminant + departments * Math.log(variances.department) + terms * Math.log(variances.term);

  for (let i = 0; i < count; i++) {
    const row = factor.subarray(rowStart(i), rowStart(i) + i);
    for (let j = 0; j < i; j++) row[j] = products[(i + 1) * size + j + 1];
    const ridge = i < fixed ? FLAT_PRIOR : 1 / (i < fixed + departments ? variances.department : variances.term);
    const pivot = products[(i + 1) * size + i + 1] + ridge - forwardSolve(factor, row);
    factor[rowStart(i) + i] = Math.sqrt(pivot);
    determinants += Math.log(pivot);
  }
  const whitened = Float64Array.from({ length: count }, (_, i) => products[(i + 1) * size]);
  const scale = Math.max(products[0] - forwardSolve(factor, whitened), Number.EPSILON) / (sections - fixed);

  return {
    deviance: determinants + (sections - fixed) * Math.log(scale),
    scale,
    effects() {
      const effects = whitened.slice();
      for (let i = count - 1; i >= 0; i--) {
        effects[i] /= factor[rowStart(i) + i];
        for (let k = 0; k < i; k++) effects[k] -= factor[rowStart(i) + k] * effects[i];
      }
      return effects;
    },
    varianceOf: (weights) => forwardSolve(factor, weights.slice()),
  };
}
