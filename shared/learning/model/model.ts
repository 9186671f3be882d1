import { bandOf, scoreScale } from '../../domain/rating.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import { evaluateFce, type FceModel } from '../fce/evaluate.ts';
import { gradesOf, type LearnedModel, predictOutputs, scoresOf } from './learned.ts';

export { indicatorMatrix } from '../inputs/indicator-matrix.ts';

/**
 * Plain data. Both kinds have `method`, `indicators`, `scales` (one per indicator), `rating` (the scores' scale or the
 * grade words) and `bands`.
 */
export type Model = LearnedModel | FceModel;

/** Unrounded and within the scale. For grade words, the expected position among the grades, counting from 1. */
export function predictScores(model: Model, x: Matrix): Float64Array {
  return model.kind === 'fce' ? evaluateFce(model, x).scores : scoresOf(model, predictOutputs(model, x));
}

export function predictGrades(model: Model, x: Matrix): string[] {
  if (model.kind === 'learned') return gradesOf(model, predictOutputs(model, x));
  return Array.from(predictScores(model, x), (score) => bandOf(score, scoreScale(model.rating), model.bands));
}
