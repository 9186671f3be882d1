import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { bandOf } from '../../domain/rating.ts';
import { mean } from '../../numerics/stats.ts';
import { gradesOf, type LearnedModel, predictOutputs, scoresOf } from '../model/learned.ts';
import { BLEND } from '../search/eligible-families.ts';
import { planSearch } from '../search/plan.ts';
import { runBatch } from '../search/run-batch.ts';
import type { Ensemble } from '../selection/blend.ts';
import { candidatePool, pooled, residualProductsOn } from '../selection/candidates.ts';
import { bestCandidatesBy, estimatorsOf, offeredBlend } from '../selection/choose.ts';
import { AVERAGE, bareSpec, fitModel } from '../training/fit-model.ts';
import { ratedRows } from '../training/rated-rows.ts';

/** On the test rows. For grade words, the errors are in positions among the grades. */
export interface Errors {
  mse: number;
  rmse: number;
  mae: number;
  /** The share of grades that are right. */
  accuracy: number;
  /** One less the mean of |error| / |rating|, on which even a constant does well. Null for grade words or a rating of 0. */
  relativeAccuracy: number | null;
  /** To tune, train and predict. */
  seconds: number;
}

function errorsOf(model: LearnedModel, test: Dataset): Omit<Errors, 'seconds'> {
  const { rating: kind, bands } = model;
  const { x, ratings } = ratedRows(test, model);
  const outputs = predictOutputs(model, x);
  const errors = scoresOf(model, outputs).map((score, i) => Math.abs(score - ratings[i]));
  const gradeOf = (value: number) =>
    kind.kind === 'grade' ? kind.grades[value - 1] : bandOf(value, kind.scale, bands);
  const right = gradesOf(model, outputs).filter((grade, i) => grade === gradeOf(ratings[i]));
  const mse = mean(errors.map((error) => error * error));
  const relative = 1 - mean(errors.map((error, i) => error / Math.abs(ratings[i])));
  return {
    mse,
    rmse: Math.sqrt(mse),
    mae: mean(errors),
    accuracy: right.length / ratings.length,
    relativeAccuracy: kind.kind === 'number' && Number.isFinite(relative) ? relative : null,
  };
}

/** Searches the training rows alone, then tests each family's best trial, the blend and the average. */
export function splitErrors(training: Dataset, test: Dataset, programme: Programme): Map<string, Errors> {
  const plan = planSearch(training, programme);
  const results = plan.batches.map((_, index) => runBatch(plan, index, Number.POSITIVE_INFINITY));
  const field = candidatePool(plan, results);
  const standings = pooled(plan.folds.map((fold) => residualProductsOn(field, fold.test)));
  const mixes = new Map<string, Ensemble>([[AVERAGE, []]]);
  for (const leader of bestCandidatesBy(({ family }) => family, field, standings)) {
    mixes.set(field.candidates[leader.index].family, [leader]);
  }
  const blend = offeredBlend(plan, field, standings);
  if (blend) mixes.set(BLEND, blend);

  const trainingSet = { dataset: training, rows: plan.rows, inputs: plan.whole };
  const errors = new Map<string, Errors>();
  for (const [name, mix] of mixes) {
    const races = results.flat().filter(({ family }) => family === name || name === BLEND);
    const tuning = races.reduce((total, race) => total + race.seconds, 0);
    const started = performance.now();
    const measured = errorsOf(fitModel(bareSpec(plan, estimatorsOf(mix, field)), trainingSet, plan.seed), test);
    errors.set(name, { ...measured, seconds: tuning + (performance.now() - started) / 1000 });
  }
  return errors;
}
