/** The baseline of an office that averages the indicators, given every advantage that a model has. */

import { isCategorical } from '../../domain/rating.ts';
import { type Matrix, take } from '../../numerics/matrix.ts';
import { clamp, dot, mean, sorted } from '../../numerics/stats.ts';
import { ranks } from '../factors/correlation.ts';
import { fillMissing } from '../inputs/missing.ts';
import { orient } from '../inputs/scaling.ts';
import { complement } from '../search/folds.ts';
import { measure } from '../search/measures.ts';
import type { Measures } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { Preparation } from '../training/prepare-inputs.ts';
import { byFold } from './by-fold.ts';

/** Each row's sum over the indicators with a direction, or over all if none has one. A count's unit is its range. */
function totalsOf({ rows, scales }: Plan, { scaling, projections, directions }: Preparation): Float64Array {
  const turned = directions.map((direction) => direction ?? {});
  const { cols, data } = orient(fillMissing(rows.x, scaling.columns), turned);
  const { columns } = projections.all;
  const totals = new Float64Array(rows.x.rows);
  for (const j of columns.some((column) => directions[column])
    ? columns.filter((column) => directions[column])
    : columns) {
    const { min, max } = scales[j] ?? scaling.columns[j];
    for (let i = 0; i < totals.length; i++) totals[i] += data[i * cols + j] / (max - min || 1);
  }
  return totals;
}

/** Out of fold: a straight line, fitted on the training rows, takes the mean to the rating's scale. */
function rescaledMeans(plan: Plan, { min, max }: { min: number; max: number }): Matrix {
  return byFold(plan, (fold) => {
    const totals = totalsOf(plan, fold);
    const training = complement(fold.test, totals.length);
    const [x, y] = [take(totals, training), take(plan.rows.ratings, training)];
    const [centre, level] = [mean(x), mean(y)];
    const offsets = x.map((total) => total - centre);
    const slope = dot(offsets, offsets) > 1e-12 ? dot(offsets, y) / dot(offsets, offsets) : 0;
    const data = take(totals, fold.test).map((total) => clamp(level + slope * (total - centre), min, max));
    return { rows: data.length, cols: 1, data };
  });
}

/** Grade words go by rank, in the ratings' proportions. Categories have no order for a mean to follow. */
export function indicatorMeanMeasures(plan: Plan): Measures | null {
  const { target, rows } = plan;
  if (target.rating.kind === 'number') return measure(target, rescaledMeans(plan, target.rating.scale), rows.ratings);
  if (isCategorical(target.rating)) return null;
  const ascending = sorted(rows.ratings);
  const right = ranks(totalsOf(plan, plan.whole)).filter(
    (rank, i) => ascending[Math.floor(rank) - 1] === rows.ratings[i],
  );
  return { accuracy: right.length / rows.ratings.length };
}
