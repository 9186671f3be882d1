import { type Matrix, rowOf, take, zeros } from '../../numerics/matrix.ts';
import { outputWidth } from '../model/learned.ts';
import { complement } from '../search/folds.ts';
import { measure } from '../search/measures.ts';
import type { Estimate } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import { averageOutput } from '../training/training.ts';
import { type CandidatePool, pooled, type ResidualProducts } from './candidates.ts';
import { choose, outputsOf } from './choose.ts';
import { indicatorMeanMeasures } from './indicator-mean.ts';
import { heldBecause } from './skill.ts';

function byFold({ rows, target, folds }: Plan, outputsIn: (fold: number) => (row: number) => ArrayLike<number>) {
  const outputs = zeros(rows.x.rows, outputWidth(target));
  folds.forEach(({ test }, f) => {
    const outputOf = outputsIn(f);
    for (const i of test) outputs.data.set(outputOf(i), i * outputs.cols);
  });
  return outputs;
}

/**
 * The winner's own out-of-fold error is optimistic, because it won by that error. So the whole choice is made again
 * without each fold, and that choice gives the fold's outputs.
 */
export function nestedOutputs(plan: Plan, pool: CandidatePool, perFold: readonly ResidualProducts[]): Matrix {
  return byFold(plan, (f) => {
    const outputs = outputsOf(choose(plan, pool, pooled(perFold.toSpliced(f, 1))), pool, plan);
    return (i) => rowOf(outputs, i);
  });
}

function averageOutputs(plan: Plan): Matrix {
  const { ratings } = plan.rows;
  return byFold(plan, (f) => {
    const average = averageOutput(take(ratings, complement(plan.folds[f].test, ratings.length)), plan.target);
    return () => average;
  });
}

export function estimateError(plan: Plan, nested: Matrix): { estimate: Estimate; held: string | null } {
  const { target, rows } = plan;
  const average = averageOutputs(plan);
  const estimate = {
    ...measure(target, nested, rows.ratings),
    ratings: rows.ratings.length,
    teachers: new Set(rows.teachers).size,
    average: measure(target, average, rows.ratings),
    indicatorMean: indicatorMeanMeasures(plan),
  };
  return { estimate, held: heldBecause(plan, nested, average) };
}
