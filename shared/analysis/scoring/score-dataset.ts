import type { Dataset } from '../../domain/dataset.ts';
import { bandOf, roundScore, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import { evaluateFce, type FceModel, membershipInterval } from '../../learning/fce/evaluate.ts';
import { intervalOf } from '../../learning/model/intervals.ts';
import { gradesOf, type LearnedModel, predictOutputs, scoresOf } from '../../learning/model/learned.ts';
import { indicatorMatrix, type Model } from '../../learning/model/model.ts';
import { type Matrix, rowOf } from '../../numerics/matrix.ts';

interface Prediction {
  score: number;
  interval: Scale;
  grade: string;
  membership?: number[];
}

const NO_VALUES = 'none of the indicators that the model uses has a value';

function learnedPredictions(model: LearnedModel, x: Matrix): Prediction[] {
  const outputs = predictOutputs(model, x);
  const grades = gradesOf(model, outputs);
  return Array.from(scoresOf(model, outputs), (score, i) => ({
    score,
    interval: intervalOf(model.calibration, score, rowOf(outputs, i), scoreScale(model.rating)),
    grade: grades[i],
  }));
}

function fcePredictions(model: FceModel, x: Matrix): Prediction[] {
  const { scores, memberships } = evaluateFce(model, x);
  const scale = scoreScale(model.rating);
  return Array.from(scores, (score, i) => ({
    score,
    interval: membershipInterval(rowOf(memberships, i), scale),
    grade: bandOf(score, scale, model.bands),
    membership: Array.from(rowOf(memberships, i), (share) => Math.round(share * 1e6) / 1e6),
  }));
}

/** One score per evaluation, in order. A row's result does not depend on the other rows. */
export function scoreDataset(model: Model, dataset: Dataset): Score[] {
  const x = indicatorMatrix(model, dataset);
  const predictions = model.kind === 'fce' ? fcePredictions(model, x) : learnedPredictions(model, x);
  const scale = scoreScale(model.rating);
  return dataset.evaluations.map(({ teacher, section, term, department, responses, rating, withheld }, i) => {
    const known = { teacher, section, term, department, responses, rating, method: model.method };
    const reason = withheld ?? (x.cols > 0 && rowOf(x, i).every(Number.isNaN) ? NO_VALUES : null);
    if (reason) return { ...known, score: null, low: null, high: null, grade: null, status: reason };
    const { score, interval, ...grading } = predictions[i];
    if (!Number.isFinite(score)) throw new Error(`${model.method} gave a score that is not a number`);
    const [low, shown, high] = [interval.min, score, interval.max].map((value) => roundScore(value, scale));
    return { ...known, score: shown, low, high, ...grading, status: 'scored' };
  });
}
