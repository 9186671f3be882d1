import { sum } from '../../numerics/stats.ts';
import { AVERAGE, BLEND, predictOutputs } from '../model/learned.ts';
import { runBatch } from '../search/run-batch.ts';
import type { Ensemble } from '../selection/blend.ts';
import { candidatePool, pooled, residualProductsOn } from '../selection/candidates.ts';
import { bestCandidatesBy, estimatorsOf, offeredBlend } from '../selection/choose.ts';
import { bareSpec, fitModel } from '../training/fit-model.ts';
import { type Errors, errorsOf } from './errors.ts';
import type { Split } from './splits.ts';

export interface TimedErrors extends Errors {
  /** To tune, train and predict. */
  seconds: number;
}

/** Searches the training rows alone, then tests each family's best trial, the blend and the average. */
export function splitErrors({ dataset, plan, test }: Split): Map<string, TimedErrors> {
  const results = plan.batches.map((_, index) => runBatch(plan, index, Number.POSITIVE_INFINITY));
  const pool = candidatePool(plan, results);
  const products = pooled(plan.folds.map((fold) => residualProductsOn(pool, fold.test)));
  const ensembles = new Map<string, Ensemble>([[AVERAGE, []]]);
  for (const best of bestCandidatesBy(({ family }) => family, pool, products)) {
    ensembles.set(pool.candidates[best.index].family, [best]);
  }
  const blend = offeredBlend(plan, pool, products);
  if (blend) ensembles.set(BLEND, blend);

  const trainingSet = { dataset, rows: plan.rows, inputs: plan.whole };
  const errors = new Map<string, TimedErrors>();
  for (const [name, ensemble] of ensembles) {
    const brackets = results.flat().filter(({ family }) => family === name || name === BLEND);
    const tuning = sum(brackets.map(({ seconds }) => seconds));
    const started = performance.now();
    const model = fitModel(bareSpec(plan, estimatorsOf(ensemble, pool)), trainingSet, plan.seed);
    const measured = errorsOf(model, predictOutputs(model, test.x), test.ratings);
    errors.set(name, { ...measured, seconds: tuning + (performance.now() - started) / 1000 });
  }
  return errors;
}
