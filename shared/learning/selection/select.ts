import type { Dataset } from '../../domain/dataset.ts';
import { roundScore, scoreScale } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { familyNamed } from '../families/registry.ts';
import { type Calibration, calibrateGrades, calibrateNumbers } from '../model/intervals.ts';
import { gradesOf, type LearnedModel, scoresOf, type WeightedEstimator } from '../model/learned.ts';
import type { Estimate, LeaderboardEntry, OutOfFold, Winner } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult } from '../search/run-batch.ts';
import { bareSpec, fitModel } from '../training/fit-model.ts';
import { trainable } from '../training/rated-rows.ts';
import type { Ensemble } from './blend.ts';
import { type CandidatePool, candidatePool, pooled, residualProductsOn } from './candidates.ts';
import { choose, estimatorsOf } from './choose.ts';
import { estimateError, nestedOutputs } from './estimate.ts';
import { leaderboardOf } from './leaderboard.ts';

export interface Selection {
  model: LearnedModel;
  leaderboard: LeaderboardEntry[];
  winner: Winner;
  estimate: Estimate;
  /** Why the scores must not be published. */
  held: string | null;
  outOfFold: OutOfFold[];
}

const NO_MODEL = 'Every trial diverged or ran out of time, so there is no model.';

function calibrate({ target, rows }: Plan, { evaluations }: Dataset, nested: Matrix): Calibration {
  if (target.rating.kind === 'grade') return calibrateGrades(nested, rows.ratings);
  const responses = Float64Array.from(evaluations, (evaluation) => evaluation.responses ?? Number.NaN);
  return calibrateNumbers(scoresOf(target, nested), rows.ratings, responses);
}

/** The best fuzzy trial, where no member of the winner has rules to show. */
function illustrationOf(ensemble: Ensemble, pool: CandidatePool): WeightedEstimator | null {
  const { candidates } = pool;
  const fuzzy = [...candidates.keys()].filter((index) => familyNamed(candidates[index].family).rules);
  if (fuzzy.length === 0 || ensemble.some(({ index }) => fuzzy.includes(index))) return null;
  const [index] = fuzzy.sort((a, b) => candidates[a].loss - candidates[b].loss);
  return estimatorsOf([{ index, weight: 0 }], pool)[0];
}

function outOfFoldOf({ target }: Plan, { evaluations }: Dataset, nested: Matrix): OutOfFold[] {
  const [scores, grades] = [scoresOf(target, nested), gradesOf(target, nested)];
  const scale = scoreScale(target.rating);
  return evaluations.map(({ teacher, section, term }, i) => ({
    teacher,
    section,
    term,
    score: roundScore(scores[i], scale),
    grade: grades[i],
  }));
}

/** `dataset` is the one that was planned, and `results` are in the order of the batches. */
export function selectModel(plan: Plan, results: readonly BatchResult[], dataset: Dataset): Selection {
  const own = results.slice(0, plan.batches.length);
  const pool = candidatePool(plan, own);
  const perFold = plan.folds.map(({ test }) => residualProductsOn(pool, test));
  const errors = pooled(perFold);
  const ensemble = choose(plan, pool, errors);
  const nested = nestedOutputs(plan, pool, perFold);
  const { estimate, held } = estimateError(plan, nested);

  const rated = trainable(dataset);
  const spec = {
    ...bareSpec(plan, estimatorsOf(ensemble, pool)),
    illustration: illustrationOf(ensemble, pool),
    calibration: calibrate(plan, rated, nested),
  };
  const model = fitModel(spec, { dataset, rows: plan.rows, inputs: plan.whole }, plan.seed);
  return {
    model,
    leaderboard: leaderboardOf(plan, own, pool, errors),
    winner: { family: model.method, members: model.members.map(({ projection: _, state: __, ...member }) => member) },
    estimate,
    held: model.members.length > 0 ? held : NO_MODEL,
    outOfFold: outOfFoldOf(plan, rated, nested),
  };
}
