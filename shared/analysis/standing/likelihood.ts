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

/** Splits each of a teacher's terms into its weighted mean, which the filter whitens, and the deviations from that. */
export function crossProducts(design: Design, variances: TeacherVariances): CrossProducts {
  const { values, blocks } = design;
  const size = columnCount(design);
  const products = new Float64Array(size * size);
  const [row, deviation, constant, drift] = Array.from({ length: 4 }, () => new Float64Array(size));
  const filter = new LevelFilter(variances);
  const { section, response } = variances;
  let logDeterminant = 0;

  const addOuterProduct = (vector: Float64Array, columns: number[], length: number, weight: number) => {
    for (let i = 0; i < length; i++) {
      const start = columns[i] * size;
      const scaled = weight * vector[i];
      for (let j = 0; j <= i; j++) products[start + columns[j]] += scaled * vector[j];
    }
  };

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
        addOuterProduct(deviation, columns, width, precision * share);
        logDeterminant -= Math.log(precision * share);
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
      addOuterProduct(row, columns, length, 1 / forecastVariance);
      logDeterminant += Math.log(forecastVariance);
    }
  }
  return { logDeterminant, products };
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

/** Solves Henderson's equations for the fixed effects, departments and terms, by Cholesky's factor L. */
export function solve(design: Design, { products, logDeterminant }: CrossProducts, variances: Variances): Solution {
  const { fixed, departments, terms, sections } = design;
  const size = columnCount(design);
  const count = size - 1;
  const factor = new Float64Array(count * count);
  let determinants = logDeterminant + departments * Math.log(variances.department) + terms * Math.log(variances.term);

  /** Overwrites the first `length` values from `start` with L⁻¹ of them, and returns their sum of squares. */
  const forwardSolve = (vector: Float64Array, start: number, length: number) => {
    let squares = 0;
    for (let i = 0; i < length; i++) {
      let value = vector[start + i];
      for (let k = 0; k < i; k++) value -= factor[i * count + k] * vector[start + k];
      vector[start + i] = value / factor[i * count + i];
      squares += vector[start + i] ** 2;
    }
    return squares;
  };

  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) factor[i * count + j] = products[(i + 1) * size + j + 1];
    const ridge = i < fixed ? FLAT_PRIOR : 1 / (i < fixed + departments ? variances.department : variances.term);
    const pivot = products[(i + 1) * size + i + 1] + ridge - forwardSolve(factor, i * count, i);
    factor[i * count + i] = Math.sqrt(pivot);
    determinants += Math.log(pivot);
  }
  const whitened = Float64Array.from({ length: count }, (_, i) => products[(i + 1) * size]);
  const scale = Math.max(products[0] - forwardSolve(whitened, 0, count), Number.EPSILON) / (sections - fixed);

  return {
    deviance: determinants + (sections - fixed) * Math.log(scale),
    scale,
    effects() {
      const effects = whitened.slice();
      for (let i = count - 1; i >= 0; i--) {
        effects[i] /= factor[i * count + i];
        for (let k = 0; k < i; k++) effects[k] -= factor[i * count + k] * effects[i];
      }
      return effects;
    },
    varianceOf: (weights) => forwardSolve(weights.slice(), 0, count),
  };
}
