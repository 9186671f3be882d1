/** Bayesian experimental design for a linear model of the rating on standardized indicators. */
import { inverse, Matrix } from 'ml-matrix';
import { dot } from '../../numerics/stats.ts';

/** The variance of a rating around the model's value, where the indicators together explain a variance of 1. */
const NOISE = 0.25;

/** The sum of x x' over the rows. */
function crossProducts(rows: number[][], width: number): Matrix {
  return rows.length > 0 ? new Matrix(rows).gram() : Matrix.zeros(width, width);
}

/** Says how much rating each candidate would lower the model's variance over a population (the I-optimal criterion). */
export class ExperimentalDesign {
  readonly #candidates: number[][];
  /** With Σ the coefficients' covariance and M the population's second moments: Σx and MΣx for each candidate x. */
  readonly #covariances: number[][];
  readonly #weighted: number[][];

  constructor(candidates: number[][], rated: number[][], population: number[][]) {
    const width = candidates[0].length;
    const precision = crossProducts(rated, width)
      .div(NOISE)
      .add(Matrix.eye(width, width, width));
    const covariances = new Matrix(candidates).mmul(inverse(precision));
    this.#candidates = candidates;
    this.#covariances = covariances.to2DArray();
    this.#weighted = covariances.mmul(crossProducts(population, width).div(population.length)).to2DArray();
  }

  #ratingVariance(i: number): number {
    return NOISE + dot(this.#candidates[i], this.#covariances[i]);
  }

  gain(i: number): number {
    return dot(this.#covariances[i], this.#weighted[i]) / this.#ratingVariance(i);
  }

  /** Each input's part in the model's variance at a candidate. */
  uncertainties(i: number): number[] {
    return this.#candidates[i].map((value, j) => value * this.#covariances[i][j]);
  }

  /** Counts a candidate as rated, by the Sherman-Morrison update. */
  rate(chosen: number): void {
    const [covariance, weighted] = [this.#covariances[chosen].slice(), this.#weighted[chosen].slice()];
    const variance = this.#ratingVariance(chosen);
    this.#candidates.forEach((candidate, i) => {
      const share = dot(candidate, covariance) / variance;
      for (let j = 0; j < candidate.length; j++) {
        this.#covariances[i][j] -= share * covariance[j];
        this.#weighted[i][j] -= share * weighted[j];
      }
    });
  }
}
