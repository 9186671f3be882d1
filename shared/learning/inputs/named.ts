import { nameKey } from '../../domain/common/names.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import type { Direction } from './scaling.ts';

/** Where a name from the programme file is among the indicators, whatever its case and spacing; −1 if nowhere. */
export function columnNamed(indicators: readonly string[], name: string): number {
  const exact = indicators.indexOf(name);
  return exact >= 0 ? exact : indicators.map(nameKey).indexOf(nameKey(name));
}

export function columnsNamed(indicators: readonly string[], names: readonly string[]): number[] {
  return names.map((name) => columnNamed(indicators, name)).filter((j) => j >= 0);
}

/** A group's `reverse` or `best` holds for each indicator in it that has neither. */
export function leavesOf(node: TreeNode | undefined, inherited: Direction = {}): (TreeNode & Direction)[] {
  if (!node) return [];
  const { reverse, best } = node;
  const direction = best !== undefined ? { best } : reverse !== undefined ? { reverse } : inherited;
  return node.children?.flatMap((child) => leavesOf(child, direction)) ?? [{ ...node, ...direction }];
}

const DIRECTIONS = { higher: {}, lower: { reverse: true }, none: null };

/** By `questions`, or else by the tree. Null is a declared `none`, and undefined is undeclared. */
export function declaredDirections(
  indicators: readonly string[],
  { tree, questions = [] }: Pick<Programme, 'tree' | 'questions'>,
): (Direction | null | undefined)[] {
  const directions: (Direction | null | undefined)[] = indicators.map(() => undefined);
  const declare = (name: string, direction: Direction | null) => {
    const j = columnNamed(indicators, name);
    if (j >= 0) directions[j] = direction;
  };
  for (const { name, reverse, best } of leavesOf(tree)) {
    if (best !== undefined) declare(name, { best });
    else if (reverse !== undefined) declare(name, reverse ? DIRECTIONS.lower : DIRECTIONS.higher);
  }
  for (const { id, direction, best } of questions) {
    if (best !== undefined) declare(id, { best });
    else if (direction) declare(id, DIRECTIONS[direction]);
  }
  return directions;
}
