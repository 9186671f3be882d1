import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import type { Scale } from '../../domain/scale.ts';
import { quantile, sorted } from '../../numerics/stats.ts';
import { columnNamed, columnsNamed, directionsOf, leavesOf } from '../inputs/named.ts';
import type { Direction } from '../inputs/scaling.ts';
import { childWeights } from './ahp.ts';
import { type FceModel, type FceNode, PEAKS, type PercentCurve } from './evaluate.ts';

const PERCENT: Scale = { min: 0, max: 100 };

/** Lower is better under `reverse`; under `best`, each side falls to 0 at the end that is further from it. */
function curveOnScale({ min, max }: Scale, { reverse, best }: Direction): PercentCurve {
  if (best === undefined) return { values: [min, max], percents: reverse ? [100, 0] : [0, 100] };
  const reach = Math.max(best - min, max - best);
  return { values: [best - reach, best, best + reach], percents: [0, 100, 0] };
}

/** A count has no percentage, so the cohort's range runs from the lowest grade's peak to the highest. */
function curveOnCohort(values: number[], direction: Direction): PercentCurve {
  const ascending = sorted(values);
  const whole = { min: ascending[0], max: ascending[values.length - 1] };
  // One outlier should not press everyone else into the lowest grade.
  const central = { min: quantile(ascending, 0.05), max: quantile(ascending, 0.95) };
  const range = [central, whole].find(({ min, max }) => max > min);
  if (!range) return { values: [0], percents: [(PEAKS.min + PEAKS.max) / 2] };
  const curve = curveOnScale(range, direction);
  return { ...curve, percents: curve.percents.map((percent) => (percent > 0 ? PEAKS.max : PEAKS.min)) };
}

/** The rating's scale where one is known, else the one that all the indicators share, else percent. */
function scoreScaleOf({ rating }: Dataset, programme: Programme, scales: (Scale | null)[]): Scale {
  const shared = scales.every((scale) => scale?.min === scales[0]?.min && scale?.max === scales[0]?.max);
  const ofRatings = rating?.kind === 'number' ? rating.scale : undefined;
  return programme.ratingScale ?? programme.scale ?? ofRatings ?? ((shared && scales[0]) || PERCENT);
}

function flatTree(names: string[], { factors }: Programme): TreeNode {
  const dropped = columnsNamed(names, factors.drop);
  return { name: 'overall', children: names.filter((_, j) => !dropped.includes(j)).map((name) => ({ name })) };
}

function notesOn(names: string[], indicators: string[], scales: (Scale | null)[], weighted: boolean): string[] {
  const unused = names.filter((name) => !indicators.includes(name));
  const unscaled = indicators.filter((_, j) => !scales[j]);
  return [
    !weighted && 'The programme has no indicator tree, so all indicators weigh the same and higher is better.',
    weighted && unused.length > 0 && `Not in the indicator tree, and so not scored: ${quoted(unused)}.`,
    unscaled.length > 0 && `Without a scale, and so graded against the other evaluations: ${quoted(unscaled)}.`,
  ].filter((note) => note !== false);
}

/** Fuzzy comprehensive evaluation over the programme's tree, or over all indicators with equal weights. */
export function fceModel(dataset: Dataset, programme: Programme): FceModel {
  const names = dataset.indicators.map(({ name }) => name);
  const tree = programme.tree ?? flatTree(names, programme);
  const leaves = leavesOf(tree).map(({ name }) => name);
  const absent = leaves.filter((name) => columnNamed(names, name) < 0);
  if (absent.length > 0) throw new Rejection(`The tree needs indicators that the data lacks: ${quoted(absent)}.`);

  const columns = columnsNamed(names, leaves);
  const indicators = columns.map((j) => names[j]);
  const scales = columns.map((j) => dataset.indicators[j].scale);
  const directions = directionsOf(indicators, tree);
  const cohort = dataset.evaluations.filter(({ withheld }) => !withheld);
  const curveOf = (column: number) => {
    const scale = scales[column];
    if (scale) return curveOnScale(scale, directions[column]);
    const values = cohort.flatMap((evaluation) => evaluation.values[columns[column]] ?? []);
    return curveOnCohort(values, directions[column]);
  };
  const build = (node: TreeNode, weight: number): FceNode => {
    if (!node.children) {
      const column = columnNamed(indicators, node.name);
      return { name: indicators[column], weight, column, curve: curveOf(column), ...directions[column] };
    }
    const { weights, ...consistency } = childWeights(node);
    return { name: node.name, weight, ...consistency, children: node.children.map((c, i) => build(c, weights[i])) };
  };
  return {
    kind: 'fce',
    method: 'fce',
    indicators,
    scales,
    rating: { kind: 'number', scale: scoreScaleOf(dataset, programme, scales) },
    bands: programme.bands,
    tree: build(tree, 1),
    notes: notesOn(names, indicators, scales, programme.tree !== undefined),
  };
}
