import { some } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Judgement, TreeNode } from '../../domain/programme/scoring.ts';
import { dot, mean, sum } from '../../numerics/stats.ts';
import { columnNamed } from '../inputs/named.ts';

/** Saaty's mean consistency index of random matrices, from 3 rows up. */
const RANDOM_INDEX = [0.58, 0.9, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.48, 1.56, 1.57, 1.59];
const MAX_CONSISTENCY_RATIO = 0.1;
const JUDGEMENTS_NAMED = 3;
/** Between 1/9 and 9, the second eigenvalue is at most 80/82 of the first, so this many steps leave under 1e-10. */
const POWER_STEPS = 1000;

export interface Priorities {
  weights: number[];
  consistencyRatio: number;
}

/** The principal eigenvector by power iteration, and CR = (λ − n) / (n − 1) / RI. */
export function prioritiesOf(matrix: number[][]): Priorities {
  const count = matrix.length;
  let weights = matrix.map(() => 1 / count);
  let eigenvalue = count;
  for (let step = 0; step < POWER_STEPS; step++) {
    const product = matrix.map((row) => dot(row, weights));
    eigenvalue = sum(product);
    weights = product.map((value) => value / eigenvalue);
  }
  const randomIndex = RANDOM_INDEX[Math.min(count - 3, RANDOM_INDEX.length - 1)];
  return { weights, consistencyRatio: count < 3 ? 0 : Math.max(0, eigenvalue - count) / (count - 1) / randomIndex };
}

function comparisonMatrix(names: string[], judgements: Judgement[], whose: string): number[][] {
  const matrix = names.map((_, i) => names.map((_, j): number => (i === j ? 1 : 0)));
  const positionOf = (name: string) => {
    const position = columnNamed(names, name);
    if (position < 0) throw new Rejection(`${whose} name "${name}", which is not one of ${some(names, 10)}.`);
    return position;
  };
  for (const [first, second, ratio] of judgements) {
    const [i, j] = [positionOf(first), positionOf(second)];
    if (i === j) throw new Rejection(`${whose} compare "${first}" with itself.`);
    if (matrix[i][j]) throw new Rejection(`${whose} compare "${first}" and "${second}" twice.`);
    matrix[i][j] = ratio;
    matrix[j][i] = 1 / ratio;
  }
  const missing = names.flatMap((first, i) =>
    names.filter((_, j) => j > i && !matrix[i][j]).map((second) => `"${first}" with "${second}"`),
  );
  if (missing.length > 0) throw new Rejection(`${whose} must compare every pair. Missing: ${some(missing)}.`);
  return matrix;
}

const asRatio = (ratio: number) => (ratio >= 1 ? `${Number(ratio.toFixed(1))}` : `1/${Number((1 / ratio).toFixed(1))}`);

/** The judgements furthest from what the others imply: the geometric mean of a_ik · a_kj over every third item k. */
function mostAtOdds(names: string[], matrix: number[][], judgements: Judgement[]): string[] {
  return judgements
    .map(([first, second, ratio]) => {
      const [i, j] = [columnNamed(names, first), columnNamed(names, second)];
      const paths = matrix.flatMap((row, k) => (k === i || k === j ? [] : [Math.log(matrix[i][k] * row[j])]));
      const implied = Math.exp(mean(paths));
      const text = `"${first}" to "${second}" is ${asRatio(ratio)}, where the others imply ${asRatio(implied)}`;
      return { text, gap: Math.abs(Math.log(ratio / implied)) };
    })
    .sort((a, b) => b.gap - a.gap)
    .slice(0, JUDGEMENTS_NAMED)
    .map(({ text }) => text);
}

/** Each expert must be consistent. Their judgements are then merged by the geometric mean. */
function judgedPriorities(group: string, names: string[], experts: Judgement[][]): Priorities {
  const matrices = experts.map((judgements, expert) => {
    const whose = `In the tree, ${experts.length > 1 ? `expert ${expert + 1}'s` : 'the'} judgements under "${group}"`;
    const matrix = comparisonMatrix(names, judgements, whose);
    const { consistencyRatio } = prioritiesOf(matrix);
    if (consistencyRatio < MAX_CONSISTENCY_RATIO) return matrix;
    throw new Rejection(
      `${whose} contradict each other: their consistency ratio is ${consistencyRatio.toFixed(2)}, and must be under ` +
        `${MAX_CONSISTENCY_RATIO}. Most at odds: ${mostAtOdds(names, matrix, judgements).join('; ')}.`,
    );
  });
  const merged = (i: number, j: number) => Math.exp(mean(matrices.map((matrix) => Math.log(matrix[i][j]))));
  return prioritiesOf(names.map((_, i) => names.map((_, j) => merged(i, j))));
}

/** The children's weights, summing to 1: from judgements, as given, or else equal. */
export function childWeights({ name, children = [], judgements = [] }: TreeNode): Partial<Priorities> & {
  weights: number[];
} {
  const given = children.flatMap(({ weight }) => weight ?? []);
  if (judgements.length > 0) {
    if (given.length > 0) throw new Rejection(`In the tree, "${name}" has both judgements and weights. Keep one.`);
    const names = children.map((child) => child.name);
    return judgedPriorities(name, names, judgements);
  }
  if (given.length === 0) return { weights: children.map(() => 1 / children.length) };
  if (given.length < children.length) {
    throw new Rejection(`In the tree, only some children of "${name}" have a weight. Give one to all or to none.`);
  }
  return { weights: given.map((weight) => weight / sum(given)) };
}
