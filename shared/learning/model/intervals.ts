import { COVERAGE } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';
import { clamp, dot, mean, sorted, sum } from '../../numerics/stats.ts';

/** A numeric interval reaches `margin` · (1 + slope · (score − centre)) to each side, within `STRETCH`. */
export interface NumericCalibration {
  kind: 'number';
  margin: number;
  centre: number;
  slope: number;
}

/** A grade interval leaves out the grades at each end whose probabilities add up to less than `tail`. */
export interface GradeCalibration {
  kind: 'grade';
  tail: number;
}

export type Calibration = NumericCalibration | GradeCalibration;

const STRETCH = { least: 0.5, most: 2.5 };
/** The fitted slope is shrunk towards 0, by half at this many ratings. */
const SLOPE_PRIOR_ROWS = 100;

/** Split conformal: the ⌈0.9 (n + 1)⌉-th smallest of n values bounds the next one 90% of the time. */
function conformalBound(values: Float64Array): number {
  return sorted(values)[Math.min(values.length, Math.ceil(COVERAGE * (values.length + 1))) - 1];
}

function stretch({ centre, slope }: Pick<NumericCalibration, 'centre' | 'slope'>, score: number): number {
  return clamp(1 + slope * (score - centre), STRETCH.least, STRETCH.most);
}

/** Errors are seldom even along the scale (low scores are usually less sure), so the width follows a fitted line. */
export function calibrateNumbers(scores: Float64Array, ratings: Float64Array): NumericCalibration {
  const errors = scores.map((score, i) => Math.abs(ratings[i] - score));
  const centre = mean(scores);
  const offsets = scores.map((score) => score - centre);
  const spread = dot(offsets, offsets) * mean(errors);
  const shrinkage = scores.length / (scores.length + SLOPE_PRIOR_ROWS);
  const line = { centre, slope: spread > 1e-12 ? (shrinkage * dot(offsets, errors)) / spread : 0 };
  const margin = conformalBound(errors.map((error, i) => error / stretch(line, scores[i])));
  return { kind: 'number', margin, ...line };
}

/** `ratings` are positions from 1. However well the model does overall, a one-in-ten grade stays in the interval. */
export function calibrateGrades(probabilities: Matrix, ratings: Float64Array): GradeCalibration {
  const nonconformity = ratings.map((position, i) => {
    const row = rowOf(probabilities, i);
    return 1 - Math.min(sum(row.subarray(0, position)), sum(row.subarray(position - 1)));
  });
  return { kind: 'grade', tail: clamp(1 - conformalBound(nonconformity), 0, 1 - COVERAGE) };
}

export function intervalOf(calibration: Calibration | null, score: number, output: Float64Array, scale: Scale): Scale {
  if (!calibration) return scale;
  if (calibration.kind === 'number') {
    const reach = calibration.margin * stretch(calibration, score);
    return { min: Math.max(scale.min, score - reach), max: Math.min(scale.max, score + reach) };
  }
  let [low, high] = [1, output.length];
  while (low < high && sum(output.subarray(0, low)) < calibration.tail) low++;
  while (high > low && sum(output.subarray(high - 1)) < calibration.tail) high--;
  return { min: Math.min(low, score), max: Math.max(high, score) };
}
