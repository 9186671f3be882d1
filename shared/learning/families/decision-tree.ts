import { growForest, sumTrees, type Trees } from '../../numerics/kernels/trees.ts';
import { combinations, type Family } from '../estimators/family.ts';
import { targetsOf } from '../estimators/outputs.ts';
import { normalizeRows } from '../estimators/shares.ts';
import {
  chainIgnoring,
  preparationCost,
  TREE_SETTINGS,
  type TreeSettings,
  treeCost,
  treeParameters,
} from '../estimators/trees/settings.ts';

type DecisionTreeSettings = Pick<TreeSettings, 'depth' | 'leaf'>;

interface DecisionTreeState {
  tree: Trees;
  /** Every node holds its rows' mean, so the tree can be read to any depth. */
  depth: number;
}

const deepest = (chain: readonly DecisionTreeSettings[]): TreeSettings => ({
  depth: Math.max(...chain.map(({ depth }) => depth)),
  leaf: chain[0].leaf,
  inputs: 1,
  cuts: 'best',
  bins: 256,
});

const defaults: DecisionTreeSettings = { depth: 5, leaf: 5 };

/** CART: one tree of binary splits, by variance for ratings and by Gini impurity for grades. */
export const decisionTree: Family<DecisionTreeSettings, DecisionTreeState> = {
  name: 'decision-tree',
  readable: true,
  defaults,
  allowed: { depth: TREE_SETTINGS.depth, leaf: TREE_SETTINGS.leaf },
  grid: ({ rows }, effort) =>
    effort === 'paper'
      ? combinations(defaults, { leaf: [5, 1, 2, 10, 20, 50], depth: [5, 2, 3, 4, 6, 8, 12] })
      : combinations(defaults, { leaf: [Math.ceil(Math.sqrt(rows) / 3)], depth: [5, 3, 8] }),
  chain: chainIgnoring('depth'),
  cost: (shape, chain) =>
    preparationCost(shape, deepest(chain)) + treeCost(shape, shape.rows, shape.classes || 1, deepest(chain)),
  fit(examples, chain, context) {
    const ensemble = { count: 1, rowShare: 1, context };
    const tree = growForest(examples.x, targetsOf(examples), treeParameters(deepest(chain)), ensemble, false);
    return chain.map(({ depth }) => ({ tree, depth }));
  },
  predict({ tree, depth }, x) {
    const [leaves] = sumTrees([tree], x, new Float64Array(tree.outputs), depth, 'identity');
    return leaves.cols > 1 ? normalizeRows(leaves) : leaves;
  },
};
