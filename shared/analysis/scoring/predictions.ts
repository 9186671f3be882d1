/** What each kind of model gives for an evaluation, before the students' own answers take precedence. */
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { bandOf, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { evaluateFce, type FceModel, membershipInterval } from '../../learning/fce/evaluate.ts';
import { indicatorColumns } from '../../learning/inputs/indicator-matrix.ts';
import { dispersionOf, largestVariance, meanInterval } from '../../learning/inputs/sampling.ts';
import { intervalOf } from '../../learning/model/intervals.ts';
import { gradesOf, type LearnedModel, predictOutputs, scoresOf } from '../../learning/model/learned.ts';
import { evaluateMean, type MeanModel, weighedLeaves } from '../../learning/model/mean.ts';
import type { Model } from '../../learning/model/model.ts';
import { extrapolationsOf } from '../../learning/model/support.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';

export interface Prediction {
  score: number;
  interval: Scale | null;
  grade: string;
  isUnlikeRated?: boolean;
  membership?: number[];
}

/** A row this many standard deviations beyond the rated ones gets a caution. */
const UNLIKE = 1;
/** Between one student's answers to two items, for files that hold only averages. */
const USUAL_CORRELATION = 0.6;

function learnedPredictions(model: LearnedModel, x: Matrix, { evaluations }: Dataset): Prediction[] {
  const outputs = predictOutputs(model, x);
  const grades = gradesOf(model, outputs);
  const extrapolations = extrapolationsOf(model.support, x);
  return Array.from(scoresOf(model, outputs), (score, i) => {
    const { distance, margin } = extrapolations[i];
    const evidence = { output: rowOf(outputs, i), responses: evaluations[i].responses, extrapolation: margin };
    const interval = intervalOf(model.calibration, score, evidence, scoreScale(model.rating));
    return { score, interval, grade: grades[i], isUnlikeRated: distance > UNLIKE };
  });
}

function fcePredictions(model: FceModel, x: Matrix): Prediction[] {
  const { scores, memberships } = evaluateFce(model, x);
  const { scale } = model.rating;
  return Array.from(scores, (score, i) => ({
    score,
    interval: membershipInterval(rowOf(memberships, i), scale),
    grade: bandOf(score, scale, model.bands),
    membership: Array.from(rowOf(memberships, i), (share) => Math.round(share * 1e6) / 1e6),
  }));
}

/** The variance of one student's own weighted mean, on a scale of 0 to 1. `spreads` are in the model's order. */
function studentVariance(model: MeanModel, values: Float64Array, count: number, spreads: Evaluation['spread']): number {
  const { indicators: dispersions, correlations } = model.sampling;
  const items = weighedLeaves(model.tree, values).flatMap(({ leaf: { column: j, reverse, best, curve }, weight }) => {
    const scale = model.scales[j];
    if (!scale) return [];
    const answers = { mean: values[j], count, spread: spreads?.[j] };
    const deviation = Math.sqrt(dispersionOf([answers], scale, dispersions[j]) * largestVariance(answers, scale));
    const sign = reverse || values[j] > (best ?? Number.POSITIVE_INFINITY) ? -1 : 1;
    return { j, sign, part: (weight * deviation) / (curve.values[1] - curve.values[0]) };
  });
  let total = 0;
  for (const a of items) {
    for (const b of items) {
      const usual = a === b ? 1 : USUAL_CORRELATION;
      total += a.part * b.part * (correlations ? a.sign * b.sign * correlations[a.j][b.j] : usual);
    }
  }
  return total;
}

function meanPredictions(model: MeanModel, x: Matrix, dataset: Dataset): Prediction[] {
  const { scale } = model.rating;
  const columns = indicatorColumns(model, dataset);
  return Array.from(evaluateMean(model, x), (score, i) => {
    const { responses, spread } = dataset.evaluations[i];
    const grade = bandOf(score, scale, model.bands);
    const spreads = spread && columns.map((j) => spread[j]);
    const variance = responses
      ? studentVariance(model, rowOf(x, i), responses, spreads) * (scale.max - scale.min) ** 2
      : 0;
    if (!responses || !(variance > 0)) return { score, interval: null, grade };
    const answers = { mean: score, count: responses, spread: spread && Math.sqrt(variance) };
    return { score, interval: meanInterval(answers, variance / largestVariance(answers, scale), scale), grade };
  });
}

/** `x` holds the dataset's indicators in the model's order. */
export function predictionsOf(model: Model, x: Matrix, dataset: Dataset): Prediction[] {
  if (model.kind === 'fce') return fcePredictions(model, x);
  return model.kind === 'mean' ? meanPredictions(model, x, dataset) : learnedPredictions(model, x, dataset);
}
