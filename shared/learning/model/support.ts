/** How far an evaluation lies from those that a model learned from. */
import { gram, invert, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, rowOf, zeros } from '../../numerics/matrix.ts';
import { dot, mean, quantile, sorted, variance } from '../../numerics/stats.ts';
import { pearson } from '../factors/correlation.ts';

export interface Support {
  /** The indicators that the model uses, with their means and standard deviations among the rated rows. */
  columns: number[];
  means: number[];
  deviations: number[];
  /** The inverse of their correlation matrix, made stable by a ridge. */
  precision: Matrix;
  /** The Mahalanobis distance that few rated rows exceed. */
  edge: number;
  /** A linear fit of the ratings, in its own standard deviations, and the range that few rated rows leave. */
  trend: { weights: number[]; min: number; max: number };
  /** −1 if the unrated evaluations lay clearly lower on that fit than the rated ones, 1 if higher, and else 0. */
  selection: number;
  /** How far a rating may be from the model's value, per unit of distance beyond the rated rows. */
  unit: number;
}

const RIDGE = 0.2;
const TAIL = 0.01;
/** A shift counts from this size and this many standard errors. Errors then grow at this rate from `from` deviations past the mean. */
const SELECTION = { fewestRows: 10, leastShift: 1, errors: 4, rate: 0.5, from: 0.5 };
const LEAST_CORRELATION = 0.5;
/** The two lines part at the centre of the rated rows, whereas distances are counted from their edge. */
const SELECTION_MARGIN = 3;

/** A missing value counts as the mean. */
function standardScores({ columns, means, deviations }: Pick<Support, 'columns' | 'means' | 'deviations'>, x: Matrix) {
  const z = zeros(x.rows, columns.length);
  columns.forEach((j, k) => {
    for (let i = 0; i < x.rows; i++) z.data[i * z.cols + k] = (x.data[i * x.cols + j] - means[k]) / deviations[k] || 0;
  });
  return z;
}

function squaredDistances(z: Matrix, precision: Matrix): Float64Array {
  const weighted = multiply(z, precision);
  return new Float64Array(z.rows).map((_, i) => Math.max(0, dot(rowOf(z, i), rowOf(weighted, i))));
}

const alongTrend = (z: Matrix, weights: ArrayLike<number>) =>
  multiply(z, { rows: z.cols, cols: 1, data: Float64Array.from(weights) }).data;

/**
 * A linear rating moves by at most its own standard deviation per unit of distance. But where only the best were rated,
 * a fit with the correlation r has r times that slope, and the true line has 1 / r times it.
 */
function errorPerDistance(ratings: Float64Array, fitted: Float64Array): number {
  const r = Math.max(LEAST_CORRELATION, pearson(ratings, fitted) || 0);
  return Math.sqrt(variance(ratings)) * (1 + SELECTION_MARGIN * (1 / r - r));
}

/** Whether the ratings were given mostly to one end of the cohort. `unrated` is in standard deviations from the rated. */
function selectionOf(unrated: Float64Array, ratedCount: number): number {
  if (unrated.length < SELECTION.fewestRows) return 0;
  const shift = quantile(sorted(unrated), 0.5);
  const error = Math.sqrt(1 / unrated.length + 1 / ratedCount);
  return Math.abs(shift) > Math.max(SELECTION.leastShift, SELECTION.errors * error) ? Math.sign(shift) : 0;
}

/** Null where too little varies to measure a distance by. */
export function fitSupport(x: Matrix, ratings: Float64Array, unrated: Matrix, used: readonly number[]): Support | null {
  const present = used.map((j) => ({ j, values: columnOf(x, j).filter((value) => !Number.isNaN(value)) }));
  const varying = present.filter(({ values }) => variance(values) > 0);
  if (varying.length === 0) return null;
  const standardizer = {
    columns: varying.map(({ j }) => j),
    means: varying.map(({ values }) => mean(values)),
    deviations: varying.map(({ values }) => Math.sqrt(variance(values))),
  };
  const z = standardScores(standardizer, x);
  const products = gram(z);
  const { inverse: precision } = invert({ ...products, data: products.data.map((value) => value / x.rows) }, RIDGE);
  // A row lies nearer to rows that include it than a new one would. This is its distance from all the others.
  const leftOut = squaredDistances(z, precision).map((square) =>
    Math.sqrt(square / Math.max(0.1, 1 - square / x.rows)),
  );
  const weights = multiply(multiply({ rows: 1, cols: x.rows, data: ratings }, z), precision).data;
  const positions = sorted(alongTrend(z, weights));
  const deviation = Math.sqrt(variance(positions)) || 1;
  return {
    ...standardizer,
    precision,
    edge: quantile(sorted(leftOut), 1 - TAIL),
    trend: {
      weights: Array.from(weights, (weight) => weight / deviation),
      min: quantile(positions, TAIL) / deviation,
      max: quantile(positions, 1 - TAIL) / deviation,
    },
    selection: selectionOf(
      alongTrend(standardScores(standardizer, unrated), weights).map((at) => at / deviation),
      x.rows,
    ),
    unit: errorPerDistance(ratings, alongTrend(z, weights)),
  };
}

export interface Extrapolation {
  /** How far the row lies beyond the rated ones, in standard deviations; 0 among them. */
  distance: number;
  /** What that adds to each side of its interval, on the ratings' scale. */
  margin: number;
}

/** Where only one end of a cohort was rated, the model is unsure even of rows that look like the last of that end. */
export function extrapolationsOf(support: Support | null, x: Matrix): Extrapolation[] {
  if (!support || x.rows === 0) return Array(x.rows).fill({ distance: 0, margin: 0 });
  const { precision, edge, trend, selection, unit } = support;
  const z = standardScores(support, x);
  const positions = alongTrend(z, trend.weights);
  return Array.from(squaredDistances(z, precision), (square, i) => {
    const distance = Math.max(0, Math.sqrt(square) - edge, trend.min - positions[i], positions[i] - trend.max);
    const towardsUnrated = selection && SELECTION.rate * (selection * positions[i] + SELECTION.from);
    return { distance, margin: unit * Math.max(distance, towardsUnrated) };
  });
}
