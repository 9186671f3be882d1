import { unique } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { classCount } from '../../domain/rating.ts';
import { ratedPart, where } from '../../domain/subsets.ts';
import { type Matrix, takeRows } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import { familyNamed } from '../families/registry.ts';
import { indicatorMatrix } from '../inputs/indicator-matrix.ts';
import { fitSampling } from '../inputs/sampling.ts';
import {
  AVERAGE,
  BLEND,
  type LearnedModel,
  type Member,
  predictOutputs,
  surrogateTargets,
  type Target,
  type WeightedEstimator,
} from '../model/learned.ts';
import { fitSupport } from '../model/support.ts';
import { distil } from '../monotone/distil.ts';
import type { Preparation } from './prepare-inputs.ts';
import type { RatedRows } from './rated-rows.ts';
import { averageOutput, fitContext, type Training, trainingOn } from './training.ts';

/** What a search fixes about its model before any trial runs. */
export type Layout = Pick<LearnedModel, 'indicators' | 'scales' | 'ratedBy' | 'additive'>;

/** A model before it is fitted. */
export interface ModelSpec extends Target, Layout, Pick<LearnedModel, 'calibration'> {
  members: WeightedEstimator[];
  illustration: WeightedEstimator | null;
}

export interface TrainingSet {
  /** The evaluations that `rows` were taken from, the unrated among them. Without them, the model is good only for testing. */
  dataset?: Dataset;
  rows: RatedRows;
  inputs: Preparation;
  /** For a fold's surrogate: see `Distillation`. */
  isDraft?: boolean;
}

/** For a model that is fitted only to measure its error: it has no rules to show, and no calibrated intervals. */
export function bareSpec(plan: Layout & { target: Target }, members: WeightedEstimator[]): ModelSpec {
  const { target, indicators, scales, ratedBy, additive } = plan;
  return { ...target, indicators, scales, ratedBy, additive, members, illustration: null, calibration: null };
}

/** Empty if the fit diverges, which can happen on all the rows even though it did in no fold. */
function fitMember(
  estimator: WeightedEstimator,
  training: Training,
  { projections }: Preparation,
  seed: number,
): Member[] {
  const family = familyNamed(estimator.family);
  const examples = training.examples(estimator);
  const [state] = family.fit(examples, [estimator.settings], fitContext(seed, family.name));
  if (!Number.isFinite(sum(family.predict(state, takeRows(examples.x, [0])).data))) return [];
  return [{ ...estimator, projection: projections[estimator.inputs], state }];
}

/** The model itself where no indicator that it uses has a direction to keep to. */
function madeMonotone(model: LearnedModel, { rows, inputs, isDraft = false }: TrainingSet, seed: number): LearnedModel {
  const isConstrained = inputs.projections.all.columns.some((j) => inputs.constraints[j]);
  if (!model.monotone || !isConstrained || model.members.length === 0 || classCount(model.rating) === 1) return model;
  const teacher = (x: Matrix) => surrogateTargets(model, predictOutputs(model, x));
  const { scales, additive } = model;
  return { ...model, surrogate: distil({ ...inputs, x: rows.x, scales, additive, isDraft, teacher }, seed) };
}

const NO_EVALUATIONS = { evaluations: [], indicators: [], rating: null, attributes: [], columns: [], notes: [] };

export function fitModel(spec: ModelSpec, trainingSet: TrainingSet, seed: number): LearnedModel {
  const { dataset, rows, inputs } = trainingSet;
  const sound = where(dataset ?? NO_EVALUATIONS, ({ withheld }) => !withheld);
  const unrated = indicatorMatrix(
    spec,
    where(sound, ({ rating }) => rating === null),
  );
  const training = trainingOn(rows, inputs, spec);
  const fitOne = (estimator: WeightedEstimator) => fitMember(estimator, training, inputs, seed);
  const fitted = spec.members.flatMap(fitOne);
  const total = sum(fitted.map(({ weight }) => weight));
  const model: LearnedModel = {
    ...spec,
    kind: 'learned',
    method: fitted.length > 1 ? BLEND : (fitted[0]?.family ?? AVERAGE),
    terms: unique(ratedPart(sound).evaluations.map(({ term }) => term)),
    directions: inputs.directions,
    sampling: fitSampling(sound, []),
    notes: [],
    scaling: inputs.scaling,
    standardization: training.standardization,
    average: averageOutput(rows.ratings, spec),
    members: fitted.map((member) => ({ ...member, weight: member.weight / total })),
    illustration: (spec.illustration && fitOne(spec.illustration)[0]) ?? null,
    surrogate: null,
    support: dataset ? fitSupport(rows.x, rows.ratings, unrated, inputs.projections.all.columns) : null,
  };
  return madeMonotone(model, trainingSet, seed);
}
