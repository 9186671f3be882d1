import { firstTrees, growForest, sumTrees, type Trees, treeCount } from '../../numerics/kernels/trees.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { combinations, type Family, type Shape } from '../estimators/family.ts';
import { targetsOf } from '../estimators/outputs.ts';
import { between, oneOf, whole } from '../estimators/settings.ts';
import { normalizeRows } from '../estimators/shares.ts';
import {
  chainIgnoring,
  MAX_DEPTH,
  preparationCost,
  TREE_SETTINGS,
  type TreeSettings,
  treeCost,
  treeParameters,
} from '../estimators/trees/settings.ts';

type ForestSettings = TreeSettings & {
  trees: number;
  /** Rows drawn for each tree, as a share of all rows. */
  sample: number;
  /** Whether rows are drawn with replacement. */
  bootstrap: string;
};

function predictChain(forests: readonly Trees[], x: Matrix): Matrix[] {
  const sums = sumTrees(forests, x, new Float64Array(forests[0].outputs), MAX_DEPTH, 'identity');
  return sums.map((total, i) => {
    if (total.cols > 1) return normalizeRows(total);
    const count = treeCount(forests[i]);
    for (let row = 0; row < total.rows; row++) total.data[row] /= count;
    return total;
  });
}

const defaults: ForestSettings = {
  trees: 100,
  depth: MAX_DEPTH,
  leaf: 1,
  inputs: 0.33,
  cuts: 'best',
  bins: 256,
  sample: 1,
  bootstrap: 'yes',
};

/** Random cuts come first: they are cheaper, and smoother where the rating is. */
function standardGrid({ rows, classes }: Shape): ForestSettings[] {
  const leaf = Math.max(1, Math.round(Math.sqrt(rows) / 25));
  const trees = rows < 200 ? 100 : 60;
  const halves = { ...defaults, trees, leaf, cuts: 'random', bootstrap: 'no', inputs: 0.7, sample: 0.5 };
  const wholes = { ...halves, leaf: Math.max(1, Math.round(Math.sqrt(rows) / 15)), inputs: 0.5, sample: 1 };
  const forRatings = rows < 1000 ? [wholes, halves] : [halves, wholes];
  return [
    ...(classes ? [halves, { ...halves, leaf: 4 * leaf }] : forRatings),
    { ...defaults, trees, leaf: 3 * leaf, bins: 32 },
    { ...defaults, trees: 2 * trees, leaf, inputs: 0.5, bins: 64 },
  ];
}

function paperGrid({ rows }: Shape): ForestSettings[] {
  // Larger leaves on many rows keep the stored forest to some tens of megabytes.
  const least = Math.ceil(rows / 2500);
  const axes = { leaf: [least, 5 * least], trees: [200, 100, 400] };
  return [
    ...combinations(defaults, { inputs: [0.33, 0.5, 0.2, 1], ...axes }),
    ...combinations({ ...defaults, cuts: 'random', bootstrap: 'no' }, { inputs: [0.5, 1], ...axes }),
  ];
}

/** Breiman's random forest, or with random cuts and no bootstrap, extremely randomized trees. */
export const randomForest: Family<ForestSettings, Trees> = {
  name: 'random-forest',
  readable: false,
  defaults,
  allowed: {
    ...TREE_SETTINGS,
    trees: whole(1, 1000),
    sample: between(0.001, 1),
    bootstrap: oneOf('yes', 'no'),
  },
  grid: (shape, effort) => (effort === 'paper' ? paperGrid(shape) : standardGrid(shape)),
  chain: chainIgnoring('trees'),
  cost(shape, chain) {
    const { sample, bootstrap } = chain[0];
    const drawn = shape.rows * (bootstrap === 'yes' ? 1 - Math.exp(-sample) : sample);
    const trees = Math.max(...chain.map((settings) => settings.trees));
    return preparationCost(shape, chain[0]) + trees * treeCost(shape, drawn, shape.classes || 1, chain[0]);
  },
  fit(examples, chain, context) {
    const count = Math.max(...chain.map(({ trees }) => trees));
    const ensemble = { count, rowShare: chain[0].sample, context };
    const bootstrap = chain[0].bootstrap === 'yes';
    const forest = growForest(examples.x, targetsOf(examples), treeParameters(chain[0]), ensemble, bootstrap);
    return chain.map(({ trees }) => firstTrees(forest, trees));
  },
  predict: (forest, x) => predictChain([forest], x)[0],
  predictChain,
};
