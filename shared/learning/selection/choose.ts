import { groupBy } from '../../domain/collections.ts';
import { type Matrix, take, takeRows, zeros } from '../../numerics/matrix.ts';
import { argmax } from '../../numerics/stats.ts';
import { outputWidth, repeatRow } from '../model/learned.ts';
import { blending } from '../search/eligible-families.ts';
import { laneOf } from '../search/halving.ts';
import { clusteredError, lossesOf } from '../search/measures.ts';
import type { WeightedEstimator } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { Finisher } from '../search/run-batch.ts';
import { averageOutput } from '../training/training.ts';
import { blendOf, type Ensemble, lossOf } from './blend.ts';
import type { Field, Standings } from './candidates.ts';

/** The best finisher of each group, in the field's order. */
export function bestCandidatesBy(
  keyOf: (finisher: Finisher) => string,
  { finishers }: Field,
  { products }: Standings,
): Ensemble {
  return [...groupBy(finishers.keys(), (place) => keyOf(finishers[place])).values()].map((places) => ({
    place: places[argmax(places.map((place) => -products.data[place * products.cols + place]))],
    weight: 1,
  }));
}

/** A mix's out-of-fold outputs. Without any finisher, it predicts the average. */
export function outputsOf(mix: Ensemble, { finishers }: Field, { rows, target }: Plan): Matrix {
  if (mix.length === 0) return repeatRow(averageOutput(rows.ratings, target), rows.x.rows);
  const mixed = zeros(rows.x.rows, outputWidth(target));
  for (const { place, weight } of mix) {
    const { data } = finishers[place].outputs;
    for (let at = 0; at < data.length; at++) mixed.data[at] += weight * data[at];
  }
  return mixed;
}

export function estimatorsOf(mix: Ensemble, { finishers }: Field): WeightedEstimator[] {
  return mix.map(({ place, weight }) => {
    const { family, inputs, settings, sample } = finishers[place];
    return { family, inputs, settings, ...(sample && { sample }), weight };
  });
}

/** Over each family's best trial on each kind of input; nothing where the programme rules a blend out. */
export function offeredBlend(plan: Plan, field: Field, standings: Standings): Ensemble | null {
  if (blending(plan.search) === 'never' || field.finishers.length === 0) return null;
  const leaders = bestCandidatesBy(laneOf, field, standings);
  return blendOf(leaders, standings);
}

/** The standard error of a mix's mean loss. */
function noiseOf(mix: Ensemble, plan: Plan, field: Field, { rows }: Standings): number {
  const losses = lossesOf(plan.target, takeRows(outputsOf(mix, field, plan), rows), take(plan.rows.ratings, rows));
  return clusteredError(
    losses,
    rows.map((i) => plan.rows.teachers[i]),
  ).error;
}

/** The programme's choice, going by these rows alone. */
export function choose(plan: Plan, field: Field, standings: Standings): Ensemble {
  const blend = offeredBlend(plan, field, standings);
  if (blend && blending(plan.search) === 'always') return blend;
  const options = bestCandidatesBy(({ family }) => family, field, standings).map((leader) => [leader]);
  if (blend) options.push(blend);
  if (options.length === 0) return [];
  const losses = options.map((mix) => lossOf(mix, standings));
  const best = argmax(losses.map((loss) => -loss));
  if (plan.search.prefer === 'best') return options[best];
  const bar = losses[best] + noiseOf(options[best], plan, field, standings);
  return options[losses.findIndex((loss) => loss <= bar)];
}
