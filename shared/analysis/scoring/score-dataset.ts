import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { bandOf, isCategorical, ratingValue, roundScore, scoreScale } from '../../domain/rating.ts';
import type { Score } from '../../domain/score.ts';
import { dispersionOf, meanInterval } from '../../learning/inputs/sampling.ts';
import { indicatorMatrix, type Model } from '../../learning/model/model.ts';
import { rowOf } from '../../numerics/matrix.ts';
import { type Prediction, predictionsOf } from './predictions.ts';

export const OBSERVED = 'observed';
export const UNLIKE_RATED = 'indicators unlike any that were rated';

const NO_VALUES = 'none of the indicators that the model uses has a value';
const LOW_RESPONSE_RATE = 0.2;

/** What the students answered, with its sampling error. Null where the score is not theirs to give. */
function observed(model: Model, { rating, responses, ratingResponses, ratingSpread }: Evaluation): Prediction | null {
  const score = model.ratedBy === 'students' ? ratingValue(rating, model.rating) : Number.NaN;
  if (Number.isNaN(score)) return null;
  if (model.rating.kind === 'grade') return { score, interval: null, grade: String(rating) };
  const { scale } = model.rating;
  const answers = { mean: score, count: ratingResponses ?? responses ?? 0, spread: ratingSpread };
  const dispersion = dispersionOf([answers], scale, model.sampling.rating);
  const interval = answers.count > 0 ? meanInterval(answers, dispersion, scale) : null;
  return { score, interval, grade: bandOf(score, scale, model.bands) };
}

function cautionOf({ responses, enrolled }: Evaluation, { isUnlikeRated }: Prediction): string {
  const isFew = responses !== null && enrolled !== null && responses < LOW_RESPONSE_RATE * enrolled;
  return [isFew && `a response rate under ${100 * LOW_RESPONSE_RATE}%`, isUnlikeRated && UNLIKE_RATED]
    .filter(Boolean)
    .join('; ');
}

/** One score per evaluation, in order. A row's result does not depend on the other rows. */
export function scoreDataset(model: Model, dataset: Dataset): Score[] {
  const x = indicatorMatrix(model, dataset);
  const predictions = predictionsOf(model, x, dataset);
  const scale = scoreScale(model.rating);
  const shown = (value?: number) =>
    value === undefined || isCategorical(model.rating) ? null : roundScore(value, scale);
  return dataset.evaluations.map((evaluation, i): Score => {
    const { teacher, section, term, department, course, responses, enrolled, rating, withheld } = evaluation;
    const known = { teacher, section, term, department, ...(course && { course }), responses, enrolled };
    const prediction = rowOf(x, i).every(Number.isNaN) ? null : predictions[i];
    const answer = observed(model, evaluation);
    const result = answer ?? prediction;
    const method = answer || (withheld && model.ratedBy === 'students') ? OBSERVED : model.method;
    if (withheld || !result) {
      const blank = { score: null, low: null, high: null, grade: null, rating: null, predicted: null, caution: '' };
      return { ...known, ...blank, method, status: withheld ?? NO_VALUES };
    }
    if (!Number.isFinite(result.score)) throw new Error(`${method} gave a score that is not a number`);
    return {
      ...known,
      score: shown(result.score),
      low: shown(result.interval?.min),
      high: shown(result.interval?.max),
      grade: result.grade || null,
      rating,
      method,
      status: 'scored',
      predicted: model.kind === 'learned' ? shown(prediction?.score) : null,
      caution: cautionOf(evaluation, result),
      ...(result.membership && { membership: result.membership }),
    };
  });
}
