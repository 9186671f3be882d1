import { unique } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { takeRows } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import type { FittedInputs } from '../factors/fit-inputs.ts';
import { familyNamed } from '../families/registry.ts';
import {
  AVERAGE,
  BLEND,
  type LearnedModel,
  type Member,
  type Target,
  type WeightedEstimator,
} from '../model/learned.ts';
import type { RatedRows } from './rated-rows.ts';
import { averageOutput, fitContext, type Training, trainingOn } from './training.ts';

/** A model before it is fitted. */
export interface ModelSpec
  extends Pick<LearnedModel, 'rating' | 'bands' | 'monotone' | 'indicators' | 'scales' | 'calibration'> {
  members: WeightedEstimator[];
  illustration: WeightedEstimator | null;
}

/** The evaluations to learn from, as `trainable` leaves them, with their numbers and their fitted inputs. */
export interface TrainingSet {
  dataset: Dataset;
  rows: RatedRows;
  inputs: FittedInputs;
}

export { AVERAGE };

/** For a model that is fitted only to measure its error: it has no rules to show, and no calibrated intervals. */
export function bareSpec(
  { target, indicators, scales }: { target: Target } & Pick<ModelSpec, 'indicators' | 'scales'>,
  members: WeightedEstimator[],
): ModelSpec {
  return { ...target, indicators, scales, members, illustration: null, calibration: null };
}

/** Empty if the fit diverges, which can happen on all the rows even though it did in no fold. */
function fitMember(
  estimator: WeightedEstimator,
  training: Training,
  { projections }: FittedInputs,
  seed: number,
): Member[] {
  const family = familyNamed(estimator.family);
  const examples = training.examples(estimator);
  const [state] = family.fit(examples, [estimator.settings], fitContext(seed, family.name));
  if (!Number.isFinite(sum(family.predict(state, takeRows(examples.x, [0])).data))) return [];
  return [{ ...estimator, projection: projections[estimator.inputs], state }];
}

export function fitModel(spec: ModelSpec, { dataset, rows, inputs }: TrainingSet, seed: number): LearnedModel {
  const training = trainingOn(rows, inputs, spec);
  const fitOne = (estimator: WeightedEstimator) => fitMember(estimator, training, inputs, seed);
  const fitted = spec.members.flatMap(fitOne);
  const total = sum(fitted.map(({ weight }) => weight));
  return {
    ...spec,
    kind: 'learned',
    method: fitted.length > 1 ? BLEND : (fitted[0]?.family ?? AVERAGE),
    terms: unique(dataset.evaluations.map(({ term }) => term)),
    scaling: inputs.scaling,
    standardization: training.standardization,
    average: averageOutput(rows.ratings, spec),
    members: fitted.map((member) => ({ ...member, weight: member.weight / total })),
    illustration: (spec.illustration && fitOne(spec.illustration)[0]) ?? null,
  };
}
