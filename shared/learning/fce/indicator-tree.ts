/** The programme's tree with its weights and each leaf's percentages, which `fce` and `mean` both score by. */
import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import { isSameScale, type Scale } from '../../domain/scale.ts';
import { quantile, sorted, sum } from '../../numerics/stats.ts';
import { columnNamed, columnsNamed, leavesOf } from '../inputs/named.ts';
import type { Direction } from '../inputs/scaling.ts';
import { childWeights } from './ahp.ts';
import type { FceNode, PercentCurve } from './evaluate.ts';

export const PERCENT: Scale = { min: 0, max: 100 };

/** Lower is better under `reverse`; under `best`, each side falls to 0 at the end that is further from it. */
function curveOnScale({ min, max }: Scale, { reverse, best }: Direction): PercentCurve {
  if (best === undefined) return { values: [min, max], percents: reverse ? [100, 0] : [0, 100] };
  const reach = Math.max(best - min, max - best);
  return { values: [best - reach, best, best + reach], percents: [0, 100, 0] };
}

/** A percentile that fewer evaluations reach would give away their values to anyone who works back from a score. */
const FEWEST_AT_AN_END = 5;

/** The nearest of 0, ±1, ±2, ±5, ±10, ±20 and so on (and their tenths), upwards or downwards. */
function roundOutwards(value: number, up: boolean): number {
  if (value <= 0) return value < 0 ? -roundOutwards(-value, !up) : 0;
  const steps = [1, 2, 5, 10].map((step) => step * 10 ** Math.floor(Math.log10(value)));
  return (up ? steps.find((step) => step >= value) : steps.findLast((step) => step <= value)) ?? value;
}

/** A count has no percentage, so the cohort's range is laid over `span`. */
function curveOnCohort(values: number[], direction: Direction, span: Scale): PercentCurve {
  const ascending = sorted(values);
  const whole = { min: ascending[0], max: ascending[values.length - 1] };
  // One outlier should not press everyone else to the bottom.
  const central = { min: quantile(ascending, 0.05), max: quantile(ascending, 0.95) };
  const range = [central, whole].find(({ min, max }) => max > min);
  if (!range) return { values: [0], percents: [(span.min + span.max) / 2] };
  const isShared = (test: (value: number) => boolean) => values.filter(test).length >= FEWEST_AT_AN_END;
  const min = isShared((value) => value <= range.min) ? range.min : roundOutwards(whole.min, false);
  const max = isShared((value) => value >= range.max) ? range.max : roundOutwards(range.max, true);
  const curve = curveOnScale({ min, max }, direction);
  return { ...curve, percents: curve.percents.map((percent) => (percent > 0 ? span.max : span.min)) };
}

/** The rating's scale where one is known, else the one that all the scored indicators share, else percent. */
export function scoreScaleOf({ rating }: Dataset, programme: Programme, scales: (Scale | null)[]): Scale {
  const shared = scales.every((scale) => isSameScale(scale, scales[0]));
  const ofRatings = rating?.kind === 'number' ? rating.scale : undefined;
  return programme.ratingScale ?? programme.scale ?? ofRatings ?? ((shared && scales[0]) || PERCENT);
}

/** The dataset's columns that the tree names or, without a tree, all that the programme does not drop. */
export function weighedColumns({ indicators }: Dataset, { tree, factors }: Programme): number[] {
  const names = indicators.map(({ name }) => name);
  if (!tree) return [...names.keys()].filter((j) => !columnsNamed(names, factors.drop).includes(j));
  const leaves = leavesOf(tree).map(({ name }) => name);
  const absent = leaves.filter((name) => columnNamed(names, name) < 0);
  if (absent.length > 0) throw new Rejection(`The tree needs indicators that the data lacks: ${quoted(absent)}.`);
  return columnsNamed(names, leaves);
}

interface Leaves {
  /** The dataset's columns to score by. Any other leaf's weight goes to its siblings. */
  columns: number[];
  /** One per column of the dataset. */
  directions: (Direction | null)[];
  /** The percentages of the worst and the best in the cohort, for an indicator without a scale. */
  span: Scale;
}

export function indicatorTree(dataset: Dataset, programme: Programme, { columns, directions, span }: Leaves): FceNode {
  const names = columns.map((j) => dataset.indicators[j].name);
  const leaf = (column: number, weight: number): FceNode => {
    const j = columns[column];
    const [{ scale }, direction] = [dataset.indicators[j], directions[j] ?? {}];
    const cohort = () => dataset.evaluations.flatMap(({ values, withheld }) => (withheld ? [] : (values[j] ?? [])));
    const curve = scale ? curveOnScale(scale, direction) : curveOnCohort(cohort(), direction, span);
    return { name: names[column], weight, column, curve, ...direction };
  };
  const build = (node: TreeNode, weight: number): FceNode[] => {
    if (!node.children) return columnsNamed(names, [node.name]).map((column) => leaf(column, weight));
    const { weights, ...consistency } = childWeights(node);
    const children = node.children.flatMap((child, i) => build(child, weights[i]));
    const total = children.length < weights.length ? sum(children.map((child) => child.weight)) : 1;
    for (const child of children) child.weight /= total;
    return children.length > 0 ? [{ name: node.name, weight, ...consistency, children }] : [];
  };
  const root = programme.tree ?? { name: 'overall', children: names.map((name) => ({ name })) };
  return build(root, 1)[0] ?? { name: root.name, weight: 1, children: [] };
}

export function treeNotes(dataset: Dataset, programme: Programme, columns: number[]): string[] {
  const weighed = weighedColumns(dataset, programme);
  const named = (test: (j: number) => boolean) => dataset.indicators.flatMap(({ name }, j) => (test(j) ? name : []));
  const unused = named((j) => !weighed.includes(j));
  const unscaled = named((j) => columns.includes(j) && !dataset.indicators[j].scale);
  return [
    !programme.tree && columns.length > 1 && 'The programme has no indicator tree, so the indicators weigh the same.',
    programme.tree && unused.length > 0 && `Not in the indicator tree, and so not scored: ${quoted(unused)}.`,
    unscaled.length > 0 && `Without a scale, and so measured against the other evaluations: ${quoted(unscaled)}.`,
  ].filter((note) => typeof note === 'string');
}
