import { withScratch } from '../../numerics/kernels/memory.ts';
import { type Neighbours, nearest, type Points, pointsOf } from '../../numerics/kernels/points.ts';
import { type Matrix, take, zeros } from '../../numerics/matrix.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { sampleRows } from '../estimators/sample-rows.ts';
import { oneOf, whole } from '../estimators/settings.ts';
import { designMatrix, fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

type KnnSettings = {
  k: number;
  /** `distance` weighs each neighbour by 1 / its distance. */
  weights: string;
  /** Larger training sets are sampled down to this. */
  rows: number;
};

interface KnnState {
  standardizer: Standardizer;
  points: Points;
  y: Float64Array;
  classes: number;
  k: number;
  weights: string;
}

/** Added to squared distances, so that exact matches share nearly all the weight instead of dividing by zero. */
const DISTANCE_FLOOR = 1e-20;

function vote({ y, classes, k, weights }: KnnState, neighbours: Neighbours, rows: number): Matrix {
  const { positions, squaredDistances } = neighbours;
  const votes = zeros(rows, classes || 1);
  const { cols, data } = votes;
  const uniform = weights === 'uniform';
  for (let i = 0; i < rows; i++) {
    let total = 0;
    for (let n = i * neighbours.k, end = n + k; n < end; n++) {
      const weight = uniform ? 1 : 1 / Math.sqrt(squaredDistances[n] + DISTANCE_FLOOR);
      if (classes) data[i * cols + y[positions[n]]] += weight;
      else data[i] += weight * y[positions[n]];
      total += weight;
    }
    for (let cell = i * cols; cell < (i + 1) * cols; cell++) data[cell] /= total;
  }
  return votes;
}

function predictChain(states: readonly KnnState[], x: Matrix): Matrix[] {
  const { standardizer, points } = states[0];
  const neighbours = nearest(points, standardize(standardizer, x), Math.max(...states.map(({ k }) => k)));
  return states.map((state) => vote(state, neighbours, x.rows));
}

const defaults: KnnSettings = { k: 10, weights: 'uniform', rows: 8000 };

/** The mean rating, or the shares of the grades, among the nearest rows in standardized inputs. */
export const knn: Family<KnnSettings, KnnState> = {
  name: 'knn',
  readable: false,
  defaults,
  allowed: { k: whole(1, 500), weights: oneOf('uniform', 'distance'), rows: whole(10, 1_000_000) },
  grid: ({ rows }, effort) =>
    combinations(defaults, {
      weights: ['distance', 'uniform'],
      k: effort === 'paper' ? [10, 5, 15, 3, 7, 20, 30, 50, 1] : [10, 5, 15, 25, rows > 1500 ? 50 : 3],
    }),
  chain: ({ rows }) => String(rows),
  // Fitting only stores the rows, so this is the cost of predicting a fold.
  cost: ({ rows, inputs }, chain) =>
    0.1 + 2.5e-7 * rows * (Math.min(rows, chain[0].rows) * (0.4 + 0.13 * inputs) + 2500 + 150 * chain.length),
  fit({ x, y, classes }, chain, context) {
    const standardizer = fitStandardizer(x);
    const rows = sampleRows(x.rows, chain[0].rows, context.random('rows'));
    const points = withScratch(() => pointsOf(designMatrix(standardizer, x, 0), rows));
    const shared = { standardizer, points, y: take(y, rows), classes };
    return chain.map(({ k, weights }) => ({ ...shared, k: Math.min(k, rows.length), weights }));
  },
  predict: (state, x) => predictChain([state], x)[0],
  predictChain,
};
