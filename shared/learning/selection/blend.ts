import { type Matrix, rowOf, takeColumns, takeRows } from '../../numerics/matrix.ts';
import { dot, sum } from '../../numerics/stats.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';
import type { Standings } from './candidates.ts';

/** Finishers by their places in the field, heaviest first. The weights sum to 1. */
export type Ensemble = { place: number; weight: number }[];

/** Each member is fitted again, stored, and evaluated for every score and explanation. */
const MAX_MEMBERS = 8;
const MIN_WEIGHT = 0.03;
/** While there are too many members, each round keeps this part of them. */
const KEPT = 0.7;
/** Weights fitted freely follow the noise, so they are pulled apart as strongly as by this many ratings. */
const PRIOR_ROWS = [400, 200, 100, 30, 10, 3, 1];
/** Keeps the problem well scaled beside a member without any error. */
const LEAST_LOSS = 1e-6;

const among = (products: Matrix, places: number[]) => takeColumns(takeRows(products, places), places);

export function lossOf(mix: Ensemble, { products, rows }: Standings): number {
  const weights = mix.map(({ weight }) => weight);
  const places = mix.map(({ place }) => place);
  const part = among(products, places);
  const mixed = weights.map((_, k) => dot(rowOf(part, k), weights));
  return dot(weights, mixed) / rows.length;
}

/**
 * Minimizes wᵀA w over w ≥ 0 with Σw = 1, where A is the products plus a ridge that grows with each member's own loss.
 * That w is proportional to the v ≥ 0 that minimizes ½ vᵀA v − Σv.
 */
function bestWeights(places: number[], { products, rows }: Standings, priorRows: number): Ensemble {
  const a = among(products, places);
  const losses = places.map((_, k) => a.data[k * a.cols + k]);
  const unit = Math.max(Math.min(...losses), LEAST_LOSS * Math.max(...losses)) || 1;
  for (let at = 0; at < a.data.length; at++) a.data[at] /= unit;
  losses.forEach((loss, k) => {
    a.data[k * a.cols + k] += (priorRows / rows.length) * Math.max(1, loss / unit) ** 2;
  });
  const unscaled = minimizeQuadratic(a, new Float64Array(a.cols).fill(1), a.cols);
  const total = sum(unscaled);
  return places.map((place, k) => ({ place, weight: unscaled[k] / total })).sort((a, b) => b.weight - a.weight);
}

/** Drops the lightest members until few remain. */
function sparseWeights(places: number[], standings: Standings, priorRows: number): Ensemble {
  const mix = bestWeights(places, standings, priorRows).filter(({ weight }) => weight > 0);
  const crowded = mix.length > MAX_MEMBERS;
  const kept = crowded
    ? mix.slice(0, Math.max(MAX_MEMBERS, Math.floor(mix.length * KEPT)))
    : mix.filter(({ weight }) => weight >= MIN_WEIGHT);
  if (kept.length === mix.length) return mix;
  const keptPlaces = kept.map(({ place }) => place);
  return sparseWeights(keptPlaces, standings, priorRows);
}

/** The most evenly spread blend that beats each of the candidates alone, or else the best of them. */
export function blendOf(candidates: Ensemble, standings: Standings): Ensemble {
  const places = candidates.map(({ place }) => place);
  const losses = candidates.map((candidate) => lossOf([candidate], standings));
  const least = Math.min(...losses);
  for (const priorRows of PRIOR_ROWS) {
    const mix = sparseWeights(places, standings, priorRows);
    if (lossOf(mix, standings) < least) return mix;
  }
  return [candidates[losses.indexOf(least)]];
}
