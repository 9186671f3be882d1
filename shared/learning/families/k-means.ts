import { assignClusters } from '../../numerics/kernels/clusters.ts';
import { type Matrix, takeRows } from '../../numerics/matrix.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { cluster, clusterCost, clusterMeans } from '../estimators/fuzzy/clusters.ts';
import { targetsOf } from '../estimators/outputs.ts';
import { ownChain, whole } from '../estimators/settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../estimators/standardize.ts';

type KMeansSettings = { clusters: number };

interface KMeansState {
  standardizer: Standardizer;
  centres: Matrix;
  means: Matrix;
}

/** Shrinks each cluster's mean towards the overall mean, as this many rows would. */
const PRIOR_ROWS = 0.5;

const defaults: KMeansSettings = { clusters: 5 };

/** Clusters the rows without looking at their ratings, and predicts the nearest cluster's mean. */
export const kMeans: Family<KMeansSettings, KMeansState> = {
  name: 'k-means',
  readable: false,
  defaults,
  allowed: { clusters: whole(1, 2000) },
  grid({ rows }, effort) {
    const middle = clamp(Math.sqrt(rows), 4, 64);
    const shares = effort === 'paper' ? [1, 0.5, 2, 0.25] : [1, 0.5];
    const clusters = new Set([...shares.map((share) => Math.round(share * middle)), defaults.clusters]);
    return combinations(defaults, { clusters: [...clusters] });
  },
  chain: ownChain,
  cost: (shape, chain) => sum(chain.map(({ clusters }) => clusterCost(shape, clusters))),
  fit(examples, chain, context) {
    const standardizer = fitStandardizer(examples.x);
    const x = standardize(standardizer, examples.x);
    return chain.map(({ clusters }) => {
      context.checkTime();
      const found = cluster(x, clusters, context.random('clusters'));
      return { standardizer, centres: found.centres, means: clusterMeans(found, targetsOf(examples), PRIOR_ROWS) };
    });
  },
  predict: ({ standardizer, centres, means }, x) =>
    takeRows(means, assignClusters(standardize(standardizer, x), centres).clusters),
};
