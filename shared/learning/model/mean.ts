import type { Scale } from '../../domain/scale.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import { type FceLeaf, type FceNode, percentAt, scoreAtPercent } from '../fce/evaluate.ts';
import type { ModelDescription } from '../inputs/description.ts';

/** The weighted mean of the indicators' positions on their scales. */
export interface MeanModel extends ModelDescription {
  kind: 'mean';
  method: 'mean';
  rating: { kind: 'number'; scale: Scale };
  tree: FceNode;
}

/** The leaves that have a value in this row, with weights that sum to 1. A missing value's weight goes to its siblings. */
export function weighedLeaves(node: FceNode, values: Float64Array): { leaf: FceLeaf; weight: number }[] {
  if ('column' in node) return Number.isNaN(values[node.column]) ? [] : [{ leaf: node, weight: 1 }];
  const leaves = node.children.flatMap((child) =>
    weighedLeaves(child, values).map(({ leaf, weight }) => ({ leaf, weight: weight * child.weight })),
  );
  const total = sum(leaves.map(({ weight }) => weight));
  for (const entry of leaves) entry.weight /= total;
  return leaves;
}

/** NaN without any value. */
function percentOfRow(node: FceNode, values: Float64Array): number {
  if ('column' in node)
    return Number.isNaN(values[node.column]) ? Number.NaN : percentAt(node.curve, values[node.column]);
  let [total, weight] = [0, 0];
  for (const child of node.children) {
    const percent = percentOfRow(child, values);
    if (Number.isNaN(percent)) continue;
    total += child.weight * percent;
    weight += child.weight;
  }
  return total / weight;
}

/** A row without any value gets the middle of the scale. */
export function evaluateMean({ tree, rating: { scale } }: MeanModel, x: Matrix): Float64Array {
  return new Float64Array(x.rows).map((_, i) => {
    const percent = percentOfRow(tree, rowOf(x, i));
    return clamp(scoreAtPercent(Number.isNaN(percent) ? 50 : percent, scale), scale.min, scale.max);
  });
}
