import { COVERAGE } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { type Matrix, rowOf, zeros } from '../../numerics/matrix.ts';
import { clamp, dot, sum } from '../../numerics/stats.ts';
import type { ModelDescription } from '../inputs/description.ts';
import type { Direction } from '../inputs/scaling.ts';

/** A broken line from an indicator's values, ascending, to percentages. It is level beyond its ends. */
export interface PercentCurve {
  values: number[];
  percents: number[];
}

/** `weight` is a node's share among its siblings. */
export type FceNode = FceLeaf | { name: string; weight: number; children: FceNode[]; consistencyRatio?: number };

export interface FceLeaf extends Direction {
  name: string;
  weight: number;
  column: number;
  curve: PercentCurve;
}

export interface FceModel extends ModelDescription {
  kind: 'fce';
  method: 'fce';
  rating: { kind: 'number'; scale: Scale };
  tree: FceNode;
}

/** The paper's vector S, best grade first, in percent of the scale. */
const GRADE_VALUES = [90, 80, 70, 60, 50];
const GRADE_WIDTH = 10;
/** Where the lowest and the highest grade's triangles peak. */
export const PEAKS = { min: 55, max: 95 };

export function percentAt({ values, percents }: PercentCurve, value: number): number {
  const above = values.findIndex((knot) => knot >= value);
  if (above <= 0) return percents[above < 0 ? values.length - 1 : 0];
  const share = (value - values[above - 1]) / (values[above] - values[above - 1]);
  return percents[above - 1] + share * (percents[above] - percents[above - 1]);
}

/** Eq. 6: triangles that peak at 95, 85, 75, 65 and 55 percent, with shoulders at both ends. */
function triangles(percent: number): number[] {
  const level = clamp((PEAKS.max - percent) / GRADE_WIDTH, 0, GRADE_VALUES.length - 1);
  return GRADE_VALUES.map((_, grade) => Math.max(0, 1 - Math.abs(level - grade)));
}

/** Eqs. 3 and 5, B = W ∘ R, level by level. The weight of a missing value goes to its siblings. */
function membershipOf(node: FceNode, values: Float64Array): number[] | null {
  if ('column' in node) {
    return Number.isNaN(values[node.column]) ? null : triangles(percentAt(node.curve, values[node.column]));
  }
  const weighted = GRADE_VALUES.map(() => 0);
  for (const child of node.children) {
    membershipOf(child, values)?.forEach((share, grade) => {
      weighted[grade] += child.weight * share;
    });
  }
  const total = sum(weighted);
  return total > 0 ? weighted.map((share) => share / total) : null;
}

export const scoreAtPercent = (percent: number, { min, max }: Scale) => min + (percent / 100) * (max - min);

/** A row without any value belongs to every grade alike. */
export function evaluateFce({ tree, rating }: FceModel, x: Matrix): { scores: Float64Array; memberships: Matrix } {
  const scores = new Float64Array(x.rows);
  const memberships = zeros(x.rows, GRADE_VALUES.length);
  for (let i = 0; i < x.rows; i++) {
    const membership = membershipOf(tree, rowOf(x, i)) ?? GRADE_VALUES.map(() => 1 / GRADE_VALUES.length);
    rowOf(memberships, i).set(membership);
    scores[i] = scoreAtPercent(dot(membership, GRADE_VALUES), rating.scale);
  }
  return { scores, memberships };
}

/** The range that holds the middle 90% of the membership, each grade's share spread evenly around its value. */
export function membershipInterval(membership: Float64Array, scale: Scale): Scale {
  const belowTop = (share: number) => {
    let [grade, left] = [0, share];
    while (grade < membership.length - 1 && membership[grade] < left) left -= membership[grade++];
    return scoreAtPercent(GRADE_VALUES[grade] + GRADE_WIDTH * (0.5 - left / membership[grade]), scale);
  };
  const tail = (1 - COVERAGE) / 2;
  return { min: belowTop(1 - tail), max: belowTop(tail) };
}
