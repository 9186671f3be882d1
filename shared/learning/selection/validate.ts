import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { range } from '../../numerics/matrix.ts';
import { mean } from '../../numerics/stats.ts';
import { type LearnedModel, predictOutputs } from '../model/learned.ts';
import type { Model } from '../model/model.ts';
import { MIN_RATINGS } from '../search/checks.ts';
import { lossesOf, measure } from '../search/measures.ts';
import type { TermValidation } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult } from '../search/run-batch.ts';
import { bareSpec } from '../training/fit-model.ts';
import { ratedRows, trainable } from '../training/rated-rows.ts';
import { fitSpec } from '../training/refit.ts';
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
 * Chooses and trains a model on the earlier terms, and tests it on the latest rated one. A current model that has
 * learned from that term is first trained again without it. Null without enough earlier ratings.
 */
export function validateAcrossTerms(
  dataset: Dataset,
  programme: Programme,
  plan: Plan,
  results: readonly BatchResult[],
  incumbent: Model | null,
): TermValidation | null {
  const { evaluations } = trainable(dataset);
  const terms = evaluations.map((evaluation) => evaluation.term);
  const term = inTimeOrder(terms, programme).at(-1) ?? '';
  const earlier = { ...dataset, evaluations: evaluations.filter((evaluation) => evaluation.term !== term) };
  const latest = { ...dataset, evaluations: evaluations.filter((evaluation) => evaluation.term === term) };
  if (earlier.evaluations.length < MIN_RATINGS) return null;

  const pool = candidatePool(plan, results);
  const earlierRows = range(terms.length).filter((i) => terms[i] !== term);
  const members = estimatorsOf(choose(plan, pool, residualProductsOn(pool, earlierRows)), pool);
  const challenger = tested(fitSpec(bareSpec(plan, members), earlier, programme), latest);
  const unseen = (model: LearnedModel) =>
    model.terms.includes(term) ? fitSpec({ ...model, illustration: null }, earlier, programme) : model;
  const current = isComparable(incumbent, plan) ? tested(unseen(incumbent), latest) : null;
  return {
    term,
    ratings: latest.evaluations.length,
    challenger: challenger.measures,
    incumbent: current?.measures ?? null,
    replaces: !current || challenger.loss <= current.loss * TIE,
  };
}
