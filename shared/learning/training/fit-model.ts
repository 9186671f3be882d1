import { unique } from '../../domain/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { takeRows } from '../../numerics/matrix.ts';
import { sum } from '../../numerics/stats.ts';
import type { FittedInputs } from '../factors/fit-inputs.ts';
import { familyNamed } from '../families/registry.ts';
import type { LearnedModel, Member } from '../model/learned.ts';
import { BLEND } from '../search/eligible-families.ts';
import type { WeightedEstimator } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { RatedRows } from './rated-rows.ts';
import { averageOutput, fitContext, type Training, trainingOn } from './training.ts';

/** What a model is before it has learned from any rows. */
export interface Design
  extends Pick<LearnedModel, 'rating' | 'bands' | 'monotone' | 'indicators' | 'scales' | 'calibration'> {
  members: WeightedEstimator[];
  illustration: WeightedEstimator | null;
}

/** The evaluations to learn from, as `trainable` leaves them, with their numbers and their fitted inputs. */
export interface Lessons {
  dataset: Dataset;
  rows: RatedRows;
  inputs: FittedInputs;
}

/** The method of a model without members. */
export const AVERAGE = 'average';

/** Enough for a model whose error is measured. It shows no rules, and its intervals span the scale. */
export function bareSpec({ target, indicators, scales }: Plan, members: WeightedEstimator[]): Design {
  return { ...target, indicators, scales, members, illustration: null, calibration: null };
}

/** Nothing if it diverges, which it may do on these rows although it never did in a fold. */
function fitMember(
  ingredient: WeightedEstimator,
  training: Training,
  { projections }: FittedInputs,
  seed: number,
): Member[] {
  const family = familyNamed(ingredient.family);
  const examples = training.examples(ingredient);
  const [state] = family.fit(examples, [ingredient.settings], fitContext(seed, family.name));
  if (!Number.isFinite(sum(family.predict(state, takeRows(examples.x, [0])).data))) return [];
  return [{ ...ingredient, projection: projections[ingredient.inputs], state }];
}

export function fitModel(design: Design, { dataset, rows, inputs }: Lessons, seed: number): LearnedModel {
  const training = trainingOn(rows, inputs, design);
  const learn = (ingredient: WeightedEstimator) => fitMember(ingredient, training, inputs, seed);
  const fitted = design.members.flatMap(learn);
  const total = sum(fitted.map(({ weight }) => weight));
  return {
    ...design,
    kind: 'learned',
    method: fitted.length > 1 ? BLEND : (fitted[0]?.family ?? AVERAGE),
    terms: unique(dataset.evaluations.map(({ term }) => term)),
    scaling: inputs.scaling,
    standardization: training.standardization,
    average: averageOutput(rows.ratings, design),
    members: fitted.map((member) => ({ ...member, weight: member.weight / total })),
    illustration: (design.illustration && learn(design.illustration)[0]) ?? null,
  };
}
