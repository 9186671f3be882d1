import type { Dataset } from '../../domain/dataset.ts';
import { roundScore, scoreScale } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { familyNamed } from '../families/registry.ts';
import { type Calibration, calibrateGrades, calibrateNumbers } from '../model/intervals.ts';
import { gradesOf, type LearnedModel, scoresOf } from '../model/learned.ts';
import type { Estimate, LeaderboardEntry, OutOfFold, WeightedEstimator, Winner } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult } from '../search/run-batch.ts';
import { bareSpec, fitModel } from '../training/fit-model.ts';
import { trainable } from '../training/rated-rows.ts';
import type { Ensemble } from './blend.ts';
import { candidatePool, type Field, pooled, residualProductsOn } from './candidates.ts';
import { choose, estimatorsOf } from './choose.ts';
import { honestOutputs, judge } from './estimate.ts';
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

function calibrate({ target, rows }: Plan, honest: Matrix): Calibration {
  if (target.rating.kind === 'grade') return calibrateGrades(honest, rows.ratings);
  return calibrateNumbers(scoresOf(target, honest), rows.ratings);
}

/** The best fuzzy trial, where no member of the winner has rules to show. */
function illustrationOf(mix: Ensemble, field: Field): WeightedEstimator | null {
  const { finishers } = field;
  const fuzzy = [...finishers.keys()].filter((place) => familyNamed(finishers[place].family).rules);
  if (fuzzy.length === 0 || mix.some(({ place }) => fuzzy.includes(place))) return null;
  const [place] = fuzzy.sort((a, b) => finishers[a].loss - finishers[b].loss);
  return estimatorsOf([{ place, weight: 0 }], field)[0];
}

function outOfFoldOf({ target }: Plan, { evaluations }: Dataset, honest: Matrix): OutOfFold[] {
  const [scores, grades] = [scoresOf(target, honest), gradesOf(target, honest)];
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
  const field = candidatePool(plan, results);
  const perFold = plan.folds.map(({ test }) => residualProductsOn(field, test));
  const standings = pooled(perFold);
  const mix = choose(plan, field, standings);
  const honest = honestOutputs(plan, field, perFold);
  const { estimate, held } = judge(plan, honest);

  const rated = trainable(dataset);
  const design = {
    ...bareSpec(plan, estimatorsOf(mix, field)),
    illustration: illustrationOf(mix, field),
    calibration: calibrate(plan, honest),
  };
  const model = fitModel(design, { dataset: rated, rows: plan.rows, inputs: plan.whole }, plan.seed);
  return {
    model,
    leaderboard: leaderboardOf(plan, results, field, standings),
    winner: { family: model.method, members: model.members.map(({ projection: _, state: __, ...member }) => member) },
    estimate,
    held: model.members.length > 0 ? held : NO_MODEL,
    outOfFold: outOfFoldOf(plan, rated, honest),
  };
}
