/** How far an evaluation lies from those that a model learned from. */
import { gram, invert, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, rowOf, zeros } from '../../numerics/matrix.ts';
import { dot, mean, quantile, sorted, variance } from '../../numerics/stats.ts';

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
  /** The ratings' standard deviation. A linear rating moves by at most this much per unit of distance. */
  unit: number;
}

const RIDGE = 0.2;
const TAIL = 0.01;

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

/** Null where too little varies to measure a distance by. */
export function fitSupport(x: Matrix, ratings: Float64Array, used: readonly number[]): Support | null {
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
    unit: Math.sqrt(variance(ratings)),
  };
}

/** How far each row lies beyond the rated ones, in standard deviations; 0 among them. */
export function distancesBeyond(support: Support | null, x: Matrix): Float64Array {
  if (!support || x.rows === 0) return new Float64Array(x.rows);
  const { precision, edge, trend } = support;
  const z = standardScores(support, x);
  const positions = alongTrend(z, trend.weights);
  return squaredDistances(z, precision).map((square, i) =>
    Math.max(0, Math.sqrt(square) - edge, trend.min - positions[i], positions[i] - trend.max),
  );
}
