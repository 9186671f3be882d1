import { bandOf, classCount, scoreScale } from '../../domain/rating.ts';
import { type Matrix, rowOf, zeros } from '../../numerics/matrix.ts';
import { argmax, clamp } from '../../numerics/stats.ts';
import type { Settings } from '../estimators/family.ts';
import { familyNamed } from '../families/registry.ts';
import type { ModelDescription } from '../inputs/description.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import { applyScaling, type Projection, project, type Scaling } from '../inputs/scaling.ts';
import { predictSurrogate, type Surrogate } from '../monotone/surrogate.ts';
import type { Calibration } from './intervals.ts';
import type { Support } from './support.ts';

/** What is predicted. An "output" is a row that holds one rating, or a probability per grade word. */
export interface Target extends Pick<ModelDescription, 'rating' | 'bands'> {
  /** A better value of an indicator with a direction cannot lower the score. */
  monotone: boolean;
  /** Only on monotone models of format 1, whose members were each monotone and learned grade words as positions. */
  learnsPositions?: true;
}

/** Families learn (rating − mean) / deviation. */
export interface Standardization {
  mean: number;
  deviation: number;
}

/** An estimator before it is fitted: a family, its kind of input and its hyperparameters. */
export interface EstimatorSpec {
  family: string;
  inputs: InputKind;
  settings: Settings;
  /** It learns from a random sample of at most this many rows, where all of them would cost too much. */
  sample?: number;
}

export interface WeightedEstimator extends EstimatorSpec {
  weight: number;
}

/** A fitted estimator of the ensemble. */
export interface Member extends WeightedEstimator {
  projection: Projection;
  state: unknown;
}

export interface LearnedModel extends Target, ModelDescription {
  kind: 'learned';
  /** The winning family, `blend`, or `average` when there is no member. */
  method: string;
  /** The terms whose ratings it learned from. */
  terms: string[];
  scaling: Scaling;
  standardization: Standardization;
  /** The output that ignores the indicators. */
  average: number[];
  members: Member[];
  /** A fuzzy model that scores nobody, kept for its rules when no member has any. */
  illustration: Member | null;
  /** The monotone model that was fitted to the members' predictions, and that scores in their place. */
  surrogate: Surrogate | null;
  /** Whether the surrogate is a plain sum of one curve per indicator. */
  additive: boolean;
  support: Support | null;
  calibration: Calibration | null;
}

/** The `method` of a model with several members, and of one with none. */
export const BLEND = 'blend';
export const AVERAGE = 'average';

export const outputWidth = ({ rating }: Target): number => classCount(rating) || 1;

/** The classes that families learn; 0 when they learn a number. */
export const learnedClasses = ({ rating, learnsPositions }: Target): number =>
  learnsPositions ? 0 : classCount(rating);

/** Rounds to 20 binary places, so that splitting a score between two grades and summing it again has no rounding error. */
const onGrid = (value: number) => Math.round(value * 2 ** 20) / 2 ** 20;

/** Turns what a family predicts into outputs. */
export function toOutputs(target: Target, { mean, deviation }: Standardization, predicted: Matrix): Matrix {
  const classes = classCount(target.rating);
  if (learnedClasses(target) > 0) return predicted;
  const { min, max } = scoreScale(target.rating);
  const outputs = zeros(predicted.rows, outputWidth(target));
  for (let i = 0; i < predicted.rows; i++) {
    const score = clamp(mean + deviation * predicted.data[i], min, max);
    if (classes === 0) outputs.data[i] = score;
    // A position is shared between the two nearest grades.
    for (let c = 0; c < classes; c++) outputs.data[i * classes + c] = Math.max(0, 1 - Math.abs(onGrid(score) - 1 - c));
  }
  return outputs;
}

export function repeatRow(row: readonly number[], rows: number): Matrix {
  const repeated = zeros(rows, row.length);
  for (let i = 0; i < rows; i++) repeated.data.set(row, i * row.length);
  return repeated;
}

const LARGEST_LOGIT = 4;

/** What a surrogate learns: the standardized rating, or the log odds of reaching each grade above the lowest. */
export function surrogateTargets({ rating, standardization }: LearnedModel, outputs: Matrix): Matrix {
  const { mean, deviation } = standardization;
  if (rating.kind === 'number') return { ...outputs, data: outputs.data.map((score) => (score - mean) / deviation) };
  const targets = zeros(outputs.rows, outputs.cols - 1);
  for (let i = 0; i < outputs.rows; i++) {
    for (let c = targets.cols, reached = 0; c > 0; c--) {
      reached = Math.min(1, reached + outputs.data[i * outputs.cols + c]);
      targets.data[i * targets.cols + c - 1] = clamp(Math.log(reached / (1 - reached)), -LARGEST_LOGIT, LARGEST_LOGIT);
    }
  }
  return targets;
}

/** The inverse of `surrogateTargets`. No grade is likelier to be reached than the one below it. */
function surrogateOutputs(model: LearnedModel, predicted: Matrix): Matrix {
  if (model.rating.kind === 'number') return toOutputs(model, model.standardization, predicted);
  const outputs = zeros(predicted.rows, predicted.cols + 1);
  for (let i = 0; i < outputs.rows; i++) {
    for (let c = 0, reached = 1; c < outputs.cols; c++) {
      const logit = c < predicted.cols ? predicted.data[i * predicted.cols + c] : Number.NEGATIVE_INFINITY;
      const passed = Math.min(reached, onGrid(1 / (1 + Math.exp(-logit))));
      outputs.data[i * outputs.cols + c] = reached - passed;
      reached = passed;
    }
  }
  return outputs;
}

export function predictOutputs(model: LearnedModel, x: Matrix): Matrix {
  if (model.members.length === 0 || x.rows === 0) return repeatRow(model.average, x.rows);
  if (model.surrogate) return surrogateOutputs(model, predictSurrogate(model.surrogate, x));
  const scaled = applyScaling(model.scaling, x);
  const inputs: Partial<Record<InputKind, Matrix>> = {};
  const blended = zeros(x.rows, outputWidth(model));
  for (const { family, inputs: kind, weight, projection, state } of model.members) {
    inputs[kind] ??= project(projection, scaled);
    const { data } = toOutputs(model, model.standardization, familyNamed(family).predict(state, inputs[kind]));
    const share = model.learnsPositions ? onGrid(weight) : weight;
    for (let at = 0; at < data.length; at++) blended.data[at] += share * data[at];
  }
  return blended;
}

export function scoresOf({ rating }: Target, { rows, cols, data }: Matrix): Float64Array {
  const { min, max } = scoreScale(rating);
  const scores = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let score = rating.kind === 'number' ? data[i] : 1;
    for (let c = 1; c < cols; c++) score += c * data[i * cols + c];
    scores[i] = clamp(score, min, max);
  }
  return scores;
}

function medianOf(probabilities: Float64Array): number {
  let [position, below] = [0, probabilities[0]];
  while (below <= 0.5 && position < probabilities.length - 1) below += probabilities[++position];
  return position;
}

/** Each row's grade word as a position from 0: the likeliest or, since that can fall as a score rises, the median. */
export function gradePositions(target: Target, outputs: Matrix): number[] {
  if (target.learnsPositions) return Array.from(scoresOf(target, outputs), (score) => Math.round(score) - 1);
  const pick = target.monotone ? medianOf : argmax;
  return Array.from({ length: outputs.rows }, (_, i) => pick(rowOf(outputs, i)));
}

export function gradesOf(target: Target, outputs: Matrix): string[] {
  const { rating, bands } = target;
  if (rating.kind === 'grade') return gradePositions(target, outputs).map((position) => rating.grades[position]);
  return Array.from(scoresOf(target, outputs), (score) => bandOf(score, rating.scale, bands));
}
