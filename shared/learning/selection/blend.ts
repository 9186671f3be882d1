import { type Matrix, rowOf, takeColumns, takeRows } from '../../numerics/matrix.ts';
import { dot, sum } from '../../numerics/stats.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';
import type { ResidualProducts } from './candidates.ts';

/** Candidates by their indices in the pool, heaviest first. The weights sum to 1. */
export type Ensemble = { index: number; weight: number }[];

/** Each member is fitted again, stored, and evaluated for every score and explanation. */
const MAX_MEMBERS = 8;
const MIN_WEIGHT = 0.03;
/** While there are too many members, each round keeps this part of them. */
const KEPT = 0.7;
/** Unpenalized weights follow the noise. These ridge penalties, in rows of data, are tried from the strongest down. */
const PRIOR_ROWS = [400, 200, 100, 30, 10, 3, 1];
/** Keeps the problem well scaled beside a member without any error. */
const LEAST_LOSS = 1e-6;

const among = (products: Matrix, indices: number[]) => takeColumns(takeRows(products, indices), indices);

export function lossOf(ensemble: Ensemble, { products, rows }: ResidualProducts): number {
  const weights = ensemble.map(({ weight }) => weight);
  const indices = ensemble.map(({ index }) => index);
  const part = among(products, indices);
  const mixed = weights.map((_, k) => dot(rowOf(part, k), weights));
  return dot(weights, mixed) / rows.length;
}

/**
 * Minimizes wᵀA w over w ≥ 0 with Σw = 1, where A is the products plus a ridge that grows with each member's own loss.
 * That w is proportional to the v ≥ 0 that minimizes ½ vᵀA v − Σv.
 */
function bestWeights(indices: number[], { products, rows }: ResidualProducts, priorRows: number): Ensemble {
  const a = among(products, indices);
  const losses = indices.map((_, k) => a.data[k * a.cols + k]);
  const unit = Math.max(Math.min(...losses), LEAST_LOSS * Math.max(...losses)) || 1;
  for (let at = 0; at < a.data.length; at++) a.data[at] /= unit;
  losses.forEach((loss, k) => {
    a.data[k * a.cols + k] += (priorRows / rows.length) * Math.max(1, loss / unit) ** 2;
  });
  const unscaled = minimizeQuadratic(a, new Float64Array(a.cols).fill(1), a.cols);
  const total = sum(unscaled);
  return indices.map((index, k) => ({ index, weight: unscaled[k] / total })).sort((a, b) => b.weight - a.weight);
}

/** Drops the lightest members until few remain. */
function sparseWeights(indices: number[], errors: ResidualProducts, priorRows: number): Ensemble {
  const ensemble = bestWeights(indices, errors, priorRows).filter(({ weight }) => weight > 0);
  const crowded = ensemble.length > MAX_MEMBERS;
  const kept = crowded
    ? ensemble.slice(0, Math.max(MAX_MEMBERS, Math.floor(ensemble.length * KEPT)))
    : ensemble.filter(({ weight }) => weight >= MIN_WEIGHT);
  if (kept.length === ensemble.length) return ensemble;
  const keptIndices = kept.map(({ index }) => index);
  return sparseWeights(keptIndices, errors, priorRows);
}

/** The most evenly spread blend that beats each of the candidates alone, or else the best of them. */
export function blendOf(candidates: Ensemble, errors: ResidualProducts): Ensemble {
  const indices = candidates.map(({ index }) => index);
  const losses = candidates.map((candidate) => lossOf([candidate], errors));
  const least = Math.min(...losses);
  for (const priorRows of PRIOR_ROWS) {
    const ensemble = sparseWeights(indices, errors, priorRows);
    if (lossOf(ensemble, errors) < least) return ensemble;
  }
  return [candidates[losses.indexOf(least)]];
}
