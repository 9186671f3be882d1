import { COVERAGE } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';
import { argmax, clamp, dot, mean, quantile, sorted, sum } from '../../numerics/stats.ts';

/** A numeric interval reaches `margin` · (1 + slope · (score − centre)) · √(1 + doubling / responses) to each side. */
export interface NumericCalibration {
  kind: 'number';
  margin: number;
  centre: number;
  slope: number;
  /** The number of responses at which sampling doubles the error's variance, and the number to assume where none is given. */
  doubling: number;
  usualResponses: number;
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

/** Rated classes of much the same size say little about smaller ones, so `doubling` has a log-normal prior. */
const DOUBLING_PRIOR = { median: 10, logDeviation: 1 };
const USUAL_RESPONSES = 25;

/** Split conformal: the ⌈0.9 (n + 1)⌉-th smallest of n values bounds the next one 90% of the time. */
function conformalBound(values: Float64Array): number {
  return sorted(values)[Math.min(values.length, Math.ceil(COVERAGE * (values.length + 1))) - 1];
}

function stretch({ centre, slope }: Pick<NumericCalibration, 'centre' | 'slope'>, score: number): number {
  return clamp(1 + slope * (score - centre), STRETCH.least, STRETCH.most);
}

/** `responses` is NaN where none were counted. */
function samplingFactor(fit: Pick<NumericCalibration, 'doubling' | 'usualResponses'>, responses: number): number {
  return Math.sqrt(1 + fit.doubling / (responses || fit.usualResponses));
}

/** The most probable `doubling`, for errors that follow Laplace's distribution. */
function fitDoubling(errors: Float64Array, responses: Float64Array, usualResponses: number): number {
  const steps = Array.from({ length: 33 }, (_, step) => step / 4 - 4);
  const doublingAt = (step: number) => DOUBLING_PRIOR.median * Math.exp(step * DOUBLING_PRIOR.logDeviation);
  const logPosterior = (step: number) => {
    const fit = { doubling: doublingAt(step), usualResponses };
    let [scaled, logs] = [1e-12, 0];
    for (let i = 0; i < errors.length; i++) {
      const factor = samplingFactor(fit, responses[i]);
      scaled += errors[i] / factor;
      logs += Math.log(factor);
    }
    return -errors.length * Math.log(scaled) - logs - (step * step) / 2;
  };
  return doublingAt(steps[argmax(steps.map(logPosterior))]);
}

/** Errors are larger with few responses, and seldom even along the scale (low scores are usually less sure). */
export function calibrateNumbers(
  scores: Float64Array,
  ratings: Float64Array,
  responses: Float64Array = new Float64Array(0),
): NumericCalibration {
  const counted = sorted(responses.filter((count) => count > 0));
  const usualResponses = counted.length > 0 ? quantile(counted, 0.5) : USUAL_RESPONSES;
  const raw = scores.map((score, i) => Math.abs(ratings[i] - score));
  const sampling = { doubling: fitDoubling(raw, responses, usualResponses), usualResponses };
  const errors = raw.map((error, i) => error / samplingFactor(sampling, responses[i]));
  const centre = mean(scores);
  const offsets = scores.map((score) => score - centre);
  const spread = dot(offsets, offsets) * mean(errors);
  const shrinkage = scores.length / (scores.length + SLOPE_PRIOR_ROWS);
  const line = { centre, slope: spread > 1e-12 ? (shrinkage * dot(offsets, errors)) / spread : 0 };
  const margin = conformalBound(errors.map((error, i) => error / stretch(line, scores[i])));
  return { kind: 'number', margin, ...line, ...sampling };
}

/** `ratings` are positions from 1. However well the model does overall, a one-in-ten grade stays in the interval. */
export function calibrateGrades(probabilities: Matrix, ratings: Float64Array): GradeCalibration {
  const nonconformity = ratings.map((position, i) => {
    const row = rowOf(probabilities, i);
    return 1 - Math.min(sum(row.subarray(0, position)), sum(row.subarray(position - 1)));
  });
  return { kind: 'grade', tail: clamp(1 - conformalBound(nonconformity), 0, 1 - COVERAGE) };
}

/** What an interval depends on, besides the score. */
export interface Evidence {
  /** A row of the model's outputs. */
  output: Float64Array;
  responses: number | null;
  /** How far the rating may be off because the row is unlike the rated ones. */
  extrapolation: number;
}

export function intervalOf(calibration: Calibration | null, score: number, evidence: Evidence, scale: Scale): Scale {
  if (!calibration) return scale;
  const { output, responses, extrapolation } = evidence;
  const widened = (min: number, max: number) => ({
    min: Math.max(scale.min, min - extrapolation),
    max: Math.min(scale.max, max + extrapolation),
  });
  if (calibration.kind === 'number') {
    const reach = calibration.margin * stretch(calibration, score) * samplingFactor(calibration, responses ?? 0);
    return widened(score - reach, score + reach);
  }
  let [low, high] = [1, output.length];
  while (low < high && sum(output.subarray(0, low)) < calibration.tail) low++;
  while (high > low && sum(output.subarray(high - 1)) < calibration.tail) high--;
  return widened(Math.min(low, score), Math.max(high, score));
}
