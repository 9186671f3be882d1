import { type Matrix, take, takeRows } from '../../numerics/matrix.ts';
import { familyNamed } from '../families/registry.ts';
import { predictOutputs, repeatRow, type WeightedEstimator } from '../model/learned.ts';
import { complement } from '../search/folds.ts';
import { chainCost } from '../search/halving.ts';
import { measure } from '../search/measures.ts';
import type { Estimate } from '../search/outcome.ts';
import type { Fold, Plan } from '../search/plan.ts';
import { bareSpec, fitModel } from '../training/fit-model.ts';
import { averageOutput, someRows } from '../training/training.ts';
import { byFold } from './by-fold.ts';
import { type CandidatePool, pooled, type ResidualProducts } from './candidates.ts';
import { choose, estimatorsOf, outputsOf } from './choose.ts';
import { indicatorMeanMeasures } from './indicator-mean.ts';
import { heldBecause } from './skill.ts';

/**
 * In a fold, a surrogate learns from the `count` heaviest members, or from as many as `milliseconds` pays for. Each is
 * fitted to `sample` rows, or to a quarter of all if that is more.
 */
const FOLD_MEMBERS = { count: 3, sample: 1200, milliseconds: 30_000 };

/** The whole of the final fit, surrogate included, on one fold's training rows. */
function monotoneOutputs(plan: Plan, members: WeightedEstimator[], fold: Fold): Matrix {
  let spent = 0;
  const sample = Math.max(FOLD_MEMBERS.sample, Math.ceil(plan.rows.x.rows / 4));
  const heaviest = members
    .slice(0, FOLD_MEMBERS.count)
    .map((member) => ({ ...member, sample: Math.min(member.sample ?? sample, sample) }));
  const kept = heaviest.filter((member, k) => {
    spent += chainCost(familyNamed(member.family), plan.shapes, [member], member.sample);
    return k === 0 || spent <= FOLD_MEMBERS.milliseconds;
  });
  const rows = someRows(plan.rows, complement(fold.test, plan.rows.x.rows));
  const model = fitModel(bareSpec(plan, kept), { rows, inputs: fold, isDraft: true }, plan.seed);
  return predictOutputs(model, takeRows(plan.rows.x, fold.test));
}

/**
 * The winner's own out-of-fold error is optimistic, because it won by that error. So the whole choice is made again
 * without each fold, and that choice gives the fold's outputs.
 */
export function nestedOutputs(plan: Plan, pool: CandidatePool, perFold: readonly ResidualProducts[]): Matrix {
  return byFold(plan, (fold, f) => {
    const ensemble = choose(plan, pool, pooled(perFold.toSpliced(f, 1)));
    if (plan.target.monotone && fold.constraints.some(Boolean)) {
      return monotoneOutputs(plan, estimatorsOf(ensemble, pool), fold);
    }
    return takeRows(outputsOf(ensemble, pool, plan), fold.test);
  });
}

function averageOutputs(plan: Plan): Matrix {
  const { ratings } = plan.rows;
  return byFold(plan, ({ test }) =>
    repeatRow(averageOutput(take(ratings, complement(test, ratings.length)), plan.target), test.length),
  );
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
