import { bandOf, scoreScale } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { evaluateFce, type FceModel } from '../fce/evaluate.ts';
import { gradesOf, type LearnedModel, predictOutputs, scoresOf } from './learned.ts';
import { evaluateMean, type MeanModel } from './mean.ts';

export { indicatorMatrix } from '../inputs/indicator-matrix.ts';

/** Plain data. */
export type Model = LearnedModel | MeanModel | FceModel;

/** Unrounded and within the scale. For grade words, the expected position among the grades, counting from 1. */
export function predictScores(model: Model, x: Matrix): Float64Array {
  if (model.kind === 'mean') return evaluateMean(model, x);
  return model.kind === 'fce' ? evaluateFce(model, x).scores : scoresOf(model, predictOutputs(model, x));
}

/** '' for numeric scores without bands. */
export function predictGrades(model: Model, x: Matrix): string[] {
  if (model.kind === 'learned') return gradesOf(model, predictOutputs(model, x));
  return Array.from(predictScores(model, x), (score) => bandOf(score, scoreScale(model.rating), model.bands));
}
