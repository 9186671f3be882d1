import { boost, firstTrees, type Link, sumTrees, type Trees } from '../../numerics/kernels/trees.ts';
import { columnOf, type Matrix } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import { combinations, type Family, type Shape } from '../estimators/family.ts';
import { targetsOf } from '../estimators/outputs.ts';
import { between, oneOf, whole } from '../estimators/settings.ts';
import {
  chainIgnoring,
  preparationCost,
  TREE_SETTINGS,
  type TreeSettings,
  treeCost,
  treeParameters,
} from '../estimators/trees/settings.ts';
import { gradeProbabilities, thresholdTargets } from '../estimators/trees/thresholds.ts';

type BoostingSettings = TreeSettings & {
  rounds: number;
  rate: number;
  /** The penalty on squared leaf values. */
  lambda: number;
  /** The share of the rows that each tree sees. */
  sample: number;
  monotone: string;
};

interface BoostingState {
  trees: Trees;
  /** The scores before the first round. */
  base: Float64Array;
  depth: number;
  link: Link;
}

function linkFor(classes: number, { monotone }: BoostingSettings): Link {
  if (classes === 0) return 'identity';
  // No constraint on a softmax's scores keeps the grade from falling, but one on each threshold does.
  return classes === 2 || monotone === 'yes' ? 'sigmoid' : 'softmax';
}

/** The best constant scores. Half a row each way keeps an absent grade finite. */
function baseScores(targets: Matrix, link: Link): Float64Array {
  return new Float64Array(targets.cols).map((_, column) => {
    const total = sum(columnOf(targets, column));
    if (link === 'identity') return total / targets.rows;
    return Math.log((total + 0.5) / (link === 'sigmoid' ? targets.rows - total + 0.5 : targets.rows));
  });
}

function predictChain(states: readonly BoostingState[], x: Matrix): Matrix[] {
  const { base, depth, link } = states[0];
  const prefixes = states.map(({ trees }) => trees);
  const outputs = sumTrees(prefixes, x, base, depth, link);
  return link === 'sigmoid' ? outputs.map(gradeProbabilities) : outputs;
}

const mostRounds = (chain: readonly BoostingSettings[]) => Math.max(...chain.map(({ rounds }) => rounds));

const defaults: BoostingSettings = {
  rounds: 200,
  rate: 0.05,
  depth: 4,
  leaf: 1,
  lambda: 1,
  sample: 0.8,
  inputs: 1,
  cuts: 'best',
  bins: 256,
  monotone: 'no',
};

/** Random cuts on small samples come first: they are cheaper, and smoother where the rating is. */
function standardGrid({ rows, classes }: Shape): BoostingSettings[] {
  const depth = rows > 5000 ? 6 : rows > 200 ? 4 : 3;
  const random = { ...defaults, cuts: 'random', depth, rate: 0.06, sample: rows > 200 ? 0.3 : 0.5 };
  const binned = { ...defaults, bins: 32, depth: depth - 1, rate: 0.1 };
  const rounds = classes ? [60, 30, 120] : [130, 70, 200];
  return [
    ...combinations(random, { rounds }),
    ...combinations(binned, { rounds: classes ? [40, 15, 100] : [80, 40, 160] }),
    ...combinations({ ...random, depth: depth - 2, rate: 0.12 }, { rounds }),
    ...combinations({ ...defaults, bins: 128, depth: depth + 1, rate: 0.08 }, { rounds: [100, 50, 300] }),
  ];
}

const paperGrid = combinations(defaults, {
  cuts: ['best', 'random'],
  depth: [4, 2, 6],
  rate: [0.03, 0.1],
  rounds: [300, 50, 100, 200, 500],
});

/** XGBoost's method (Chen and Guestrin): each tree is a penalized Newton step on the loss of those before it. */
export const boosting: Family<BoostingSettings, BoostingState> = {
  name: 'boosting',
  readable: false,
  defaults,
  allowed: {
    ...TREE_SETTINGS,
    depth: whole(1, 12),
    rounds: whole(1, 5000),
    rate: between(1e-4, 1),
    lambda: between(0, 1e6),
    sample: between(0.001, 1),
    monotone: oneOf('yes', 'no'),
  },
  grid: (shape, effort) => (effort === 'paper' ? paperGrid : standardGrid(shape)),
  chain: chainIgnoring('rounds'),
  cost(shape, chain) {
    const trees = mostRounds(chain) * (shape.classes > 2 ? shape.classes : 1);
    const growing = treeCost(shape, shape.rows * chain[0].sample, 1, chain[0]);
    return (
      preparationCost(shape, chain[0]) +
      trees * (growing + 1e-6 * shape.rows * ((shape.classes ? 8 : 2) + 1.5 * chain[0].depth))
    );
  },
  fit(examples, chain, context) {
    const { rate, lambda, depth, sample, monotone } = chain[0];
    const link = linkFor(examples.classes, chain[0]);
    const targets = link === 'sigmoid' ? thresholdTargets(examples) : targetsOf(examples);
    const base = baseScores(targets, link);
    const parameters = { ...treeParameters(chain[0]), rate, lambda, monotone: monotone === 'yes' };
    const all = boost(
      examples.x,
      targets,
      parameters,
      { count: mostRounds(chain), rowShare: sample, context },
      link,
      base,
    );
    return chain.map(({ rounds }) => ({ trees: firstTrees(all, rounds * targets.cols), base, depth, link }));
  },
  predict: (state, x) => predictChain([state], x)[0],
  predictChain,
};
