import { MAX_BINS, type TreeParameters } from '../../../numerics/kernels/trees.ts';
import type { Settings, Shape } from '../family.ts';
import { between, oneOf, whole } from '../settings.ts';

/** What every tree family lets a grid choose. */
export type TreeSettings = {
  depth: number;
  /** The least weight in a leaf: a count of rows, or in boosting the sum of their Hessians. */
  leaf: number;
  /** The share of the inputs that each node tries. */
  inputs: number;
  /** `best` searches the borders between bins; `random` draws one cut per input. */
  cuts: string;
  bins: number;
};

export const MAX_DEPTH = 64;

export const TREE_SETTINGS = {
  depth: whole(1, MAX_DEPTH),
  leaf: between(0, 1e6),
  inputs: between(0.001, 1),
  cuts: oneOf('best', 'random'),
  bins: whole(2, MAX_BINS),
};

/** Parameters for a tree whose leaves are plain means. */
export function treeParameters({ depth, leaf, inputs, cuts, bins }: TreeSettings): TreeParameters {
  return {
    depth,
    minWeight: leaf,
    inputShare: inputs,
    bins: cuts === 'random' ? 0 : bins,
    lambda: 0,
    rate: 1,
    monotone: false,
  };
}

/** A chain key that ignores one setting, such as the number of trees, whose smaller values give a prefix of the model. */
export const chainIgnoring = (prefix: string) => (settings: Settings) =>
  JSON.stringify(
    Object.keys(settings)
      .sort()
      .map((name) => name !== prefix && settings[name]),
  );

/** Milliseconds to grow one tree on `drawn` of the rows, and to send a quarter of all rows down it. */
export function treeCost({ rows, inputs }: Shape, drawn: number, outputs: number, settings: TreeSettings): number {
  const leaves = Math.min(2 ** settings.depth, Math.max(2, drawn / Math.max(1, 1.5 * settings.leaf)));
  const levels = Math.min(settings.depth, 1.25 * Math.log2(leaves));
  const visits = drawn * levels;
  const width = (outputs + 1) / 2;
  const walking = rows * (3 + 0.7 * levels);
  if (settings.cuts === 'random') {
    return 1e-6 * (walking + visits * (4 + 0.3 * inputs * width) + leaves * (150 + 5 * inputs * width));
  }
  const scanned = Math.min(visits, leaves * settings.bins) * settings.inputs * inputs;
  return (
    1e-6 * (walking + visits * (7 + 0.45 * inputs * width) + scanned * (3 + 2 * width) + leaves * (100 + 12 * inputs))
  );
}

/** Milliseconds to prepare the rows for any number of trees. */
export const preparationCost = ({ rows, inputs }: Shape, { cuts }: TreeSettings) =>
  0.1 + rows * inputs * (cuts === 'random' ? 3e-6 : 8e-6 * Math.log2(rows));
