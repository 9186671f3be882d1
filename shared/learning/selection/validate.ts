import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { ofTerms } from '../../domain/subsets.ts';
import { range } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { type LearnedModel, predictOutputs } from '../model/learned.ts';
import type { Model } from '../model/model.ts';
import { withoutTerm } from '../search/holdout.ts';
import { lossesOf, measure } from '../search/measures.ts';
import type { TermValidation } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult } from '../search/run-batch.ts';
import { bareSpec, fitModel } from '../training/fit-model.ts';
import { ratedRows, trainable } from '../training/rated-rows.ts';
import { refitModel } from '../training/refit.ts';
import { candidatePool, residualProductsOn } from './candidates.ts';
import { choose, estimatorsOf } from './choose.ts';

/** Equal models may differ by rounding. */
const TIE = 1 + 1e-9;

function tested(model: LearnedModel, dataset: Dataset) {
  const { x, ratings } = ratedRows(dataset, model);
  const outputs = predictOutputs(model, x);
  return { measures: measure(model, outputs, ratings), loss: mean(lossesOf(model, outputs, ratings)) };
}

/** A current model that learned other ratings, or that the programme no longer admits, is replaced without a comparison. */
function isComparable(model: Model | null, { target }: Plan): model is LearnedModel {
  if (model?.kind !== 'learned' || model.monotone !== target.monotone) return false;
  return JSON.stringify([model.rating, model.bands]) === JSON.stringify([target.rating, target.bands]);
}

/**
 * Trains the winner of the plan's holdout search on the earlier terms, and tests it on the term held out. A current model
 * that has learned from that term is first trained again without it. Null for a plan without a holdout.
 */
export function validateAcrossTerms(
  dataset: Dataset,
  programme: Programme,
  { holdout, batches }: Plan,
  results: readonly BatchResult[],
  incumbent: Model | null,
): TermValidation | null {
  if (!holdout) return null;
  const { term, plan } = holdout;
  const latest = trainable(ofTerms(dataset, [term]));
  const pool = candidatePool(plan, results.slice(batches.length));
  const members = estimatorsOf(choose(plan, pool, residualProductsOn(pool, range(plan.rows.x.rows))), pool);
  const trained = fitModel(bareSpec(plan, members), { rows: plan.rows, inputs: plan.whole }, plan.seed);
  const challenger = tested(trained, latest);
  const unseen = (model: LearnedModel) =>
    model.terms.includes(term)
      ? refitModel({ ...model, illustration: null }, withoutTerm(dataset, term), programme)
      : model;
  const current = isComparable(incumbent, plan) ? tested(unseen(incumbent), latest) : null;
  return {
    term,
    ratings: latest.evaluations.length,
    challenger: challenger.measures,
    incumbent: current?.measures ?? null,
    replaces: !current || challenger.loss <= current.loss * TIE,
  };
}
