import { assignClusters, type Clustering, findClusters } from '../../../numerics/kernels/clusters.ts';
import { type Matrix, range, takeRows, zeros } from '../../../numerics/matrix.ts';
import type { Random } from '../../../numerics/random.ts';
import type { Shape } from '../family.ts';

const ROUNDS = 30;
/** Centres are found on a sample of this many rows for each, and of at least `MIN_SAMPLE`. */
const ROWS_PER_CLUSTER = 20;
const MIN_SAMPLE = 500;

const sampleSize = (count: number) => Math.max(MIN_SAMPLE, ROWS_PER_CLUSTER * count);

/** At most `count` of the positions below `rows`, evenly spaced. */
export function evenlySpaced(rows: number, count: number): Int32Array {
  return rows <= count ? range(rows) : range(count).map((i) => (i * rows) / count);
}

export function cluster(x: Matrix, count: number, random: Random): Clustering {
  if (x.rows <= sampleSize(count)) return findClusters(x, count, ROUNDS, random);
  const sample = takeRows(x, random.shuffle(range(x.rows)).subarray(0, sampleSize(count)));
  return assignClusters(x, findClusters(sample, count, ROUNDS, random).centres);
}

export function clusterCost({ rows, inputs }: Shape, count: number): number {
  const passes = 7 * Math.min(rows, sampleSize(count)) + rows;
  return 0.08 + rows * (5e-5 + 1.5e-5 * inputs) + passes * count * (2e-6 + 2e-7 * inputs);
}

/** Each cluster's mean targets, as if it also held `prior` rows at the mean of all. */
export function clusterMeans({ centres, clusters }: Clustering, { rows, cols, data }: Matrix, prior: number): Matrix {
  const means = zeros(centres.rows, cols);
  const sizes = new Float64Array(centres.rows).fill(prior);
  const overall = new Float64Array(cols);
  for (let i = 0; i < rows; i++) {
    sizes[clusters[i]]++;
    for (let k = 0; k < cols; k++) {
      means.data[clusters[i] * cols + k] += data[i * cols + k];
      overall[k] += data[i * cols + k] / rows;
    }
  }
  return {
    ...means,
    data: means.data.map((total, m) => (total + prior * overall[m % cols]) / sizes[Math.floor(m / cols)]),
  };
}
