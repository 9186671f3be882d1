import { nameKey } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import { leavesOf } from '../inputs/named.ts';
import { childWeights } from './ahp.ts';

function rejectRepeats(nodes: TreeNode[]): void {
  const keys = nodes.map(({ name }) => nameKey(name));
  const repeat = nodes.find((_, i) => keys.indexOf(keys[i]) < i);
  if (repeat) throw new Rejection(`The tree names "${repeat.name}" twice.`);
}

function checkNode(node: TreeNode): void {
  if (!node.children) {
    if (node.judgements) throw new Rejection(`In the tree, "${node.name}" has judgements but no children.`);
    return;
  }
  rejectRepeats(node.children);
  childWeights(node);
  node.children.forEach(checkNode);
}

/** What can be checked without any data. */
export function checkTree(tree: TreeNode): void {
  rejectRepeats(leavesOf(tree));
  checkNode(tree);
}
