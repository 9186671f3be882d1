import { type Matrix, zeros } from '../../../numerics/matrix.ts';
import { normalizeRows } from '../shares.ts';
import { pairsOf } from './problems.ts';

/** Turns a decision value into slope · value + offset: a rating, or the log-odds of a pair's lower grade. */
export interface Line {
  slope: number;
  offset: number;
}

/** A weak prior decides the fit when the decision values cannot. Its slope gives a row on the margin 88%. */
const PRIOR_SLOPE = 2;
const PRIOR_WEIGHT = 0.01;
const NEWTON_STEPS = 20;
/** A longer Newton step can overshoot into a sigmoid's flat ends. */
const MAX_STEP = 2;

/** Platt's sigmoid through held-out decision values. Rows whose side is 0 belong to neither grade. */
export function calibrate(values: Float64Array, sides: Float64Array): Line {
  let [lower, upper] = [0, 0];
  for (let i = 0; i < sides.length; i++) {
    if (sides[i] > 0) lower++;
    else if (sides[i] < 0) upper++;
  }
  const [high, low] = [(lower + 1) / (lower + 2), 1 / (upper + 2)];
  const constant = { slope: 0, offset: Math.log((lower + 1) / (upper + 1)) };
  let { slope, offset } = constant;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let bySlope = PRIOR_WEIGHT * (slope - PRIOR_SLOPE);
    let byOffset = PRIOR_WEIGHT * offset;
    let slopeCurvature = PRIOR_WEIGHT;
    let offsetCurvature = PRIOR_WEIGHT;
    let mixed = 0;
    for (let i = 0; i < values.length; i++) {
      if (sides[i] === 0) continue;
      const chance = 1 / (1 + Math.exp(-slope * values[i] - offset));
      const error = chance - (sides[i] > 0 ? high : low);
      const weight = chance * (1 - chance);
      bySlope += error * values[i];
      byOffset += error;
      slopeCurvature += weight * values[i] * values[i];
      mixed += weight * values[i];
      offsetCurvature += weight;
    }
    const determinant = slopeCurvature * offsetCurvature - mixed * mixed;
    const slopeStep = (offsetCurvature * bySlope - mixed * byOffset) / determinant;
    const offsetStep = (slopeCurvature * byOffset - mixed * bySlope) / determinant;
    const length = Math.hypot(slopeStep, offsetStep);
    const share = Math.min(1, MAX_STEP / length);
    slope -= share * slopeStep;
    offset -= share * offsetStep;
    if (length < 0.02) break;
  }
  return slope > 0 ? { slope, offset } : constant;
}

/**
 * One probability per grade from the log-odds of each pair of `grades` (Price, Knerr, Personnaz and Dreyfus): a
 * grade's probability is proportional to 1 / (1 + the sum of the odds against it).
 */
export function couple(logOdds: readonly Float64Array[], grades: number[], classes: number, rows: number): Matrix {
  const probabilities = zeros(rows, classes);
  const { data } = probabilities;
  pairsOf(grades.length).forEach(([a, b], pair) => {
    for (let i = 0; i < rows; i++) {
      const odds = Math.exp(Math.max(-30, Math.min(30, logOdds[pair][i])));
      data[i * classes + grades[a]] += 1 / odds;
      data[i * classes + grades[b]] += odds;
    }
  });
  for (const grade of grades) for (let k = grade; k < data.length; k += classes) data[k] = 1 / (1 + data[k]);
  return normalizeRows(probabilities);
}

/** Each grade's share of the machines' votes. The first of the largest is libsvm's answer. */
export function vote(values: readonly Float64Array[], grades: number[], classes: number, rows: number): Matrix {
  const votes = zeros(rows, classes);
  pairsOf(grades.length).forEach(([a, b], pair) => {
    for (let i = 0; i < rows; i++) votes.data[i * classes + grades[values[pair][i] > 0 ? a : b]]++;
  });
  return normalizeRows(votes);
}
