import { groupBy } from '../../domain/collections.ts';
import { type Matrix, take, takeRows, zeros } from '../../numerics/matrix.ts';
import { argmax } from '../../numerics/stats.ts';
import { outputWidth, repeatRow } from '../model/learned.ts';
import { blendOf, lossOf, type Mix } from './blend.ts';
import { blending } from './entrants.ts';
import type { Field, Standings } from './field.ts';
import { clusteredError, lossesOf } from './measures.ts';
import type { Ingredient } from './outcome.ts';
import type { Plan } from './plan.ts';
import { laneOf } from './race.ts';
import type { Finisher } from './run-batch.ts';
import { averageOutput } from './training.ts';

/** The best finisher of each group, in the field's order. */
export function leadersBy(keyOf: (finisher: Finisher) => string, { finishers }: Field, { products }: Standings): Mix {
  return [...groupBy(finishers.keys(), (place) => keyOf(finishers[place])).values()].map((places) => ({
    place: places[argmax(places.map((place) => -products.data[place * products.cols + place]))],
    weight: 1,
  }));
}

/** A mix's out-of-fold outputs. Without any finisher, it predicts the average. */
export function outputsOf(mix: Mix, { finishers }: Field, { rows, target }: Plan): Matrix {
  if (mix.length === 0) return repeatRow(averageOutput(rows.ratings, target), rows.x.rows);
  const mixed = zeros(rows.x.rows, outputWidth(target));
  for (const { place, weight } of mix) {
    const { data } = finishers[place].outputs;
    for (let at = 0; at < data.length; at++) mixed.data[at] += weight * data[at];
  }
  return mixed;
}

export function ingredientsOf(mix: Mix, { finishers }: Field): Ingredient[] {
  return mix.map(({ place, weight }) => {
    const { family, inputs, settings, sample } = finishers[place];
    return { family, inputs, settings, ...(sample && { sample }), weight };
  });
}

/** Over each family's best trial on each kind of input; nothing where the programme rules a blend out. */
export function offeredBlend(plan: Plan, field: Field, standings: Standings): Mix | null {
  if (blending(plan.search) === 'never' || field.finishers.length === 0) return null;
  const leaders = leadersBy(laneOf, field, standings);
  return blendOf(leaders, standings);
}

/** The standard error of a mix's mean loss. */
function noiseOf(mix: Mix, plan: Plan, field: Field, { rows }: Standings): number {
  const losses = lossesOf(plan.target, takeRows(outputsOf(mix, field, plan), rows), take(plan.rows.ratings, rows));
  return clusteredError(
    losses,
    rows.map((i) => plan.rows.teachers[i]),
  ).error;
}

/** The programme's choice, going by these rows alone. */
export function choose(plan: Plan, field: Field, standings: Standings): Mix {
  const blend = offeredBlend(plan, field, standings);
  if (blend && blending(plan.search) === 'always') return blend;
  const options = leadersBy(({ family }) => family, field, standings).map((leader) => [leader]);
  if (blend) options.push(blend);
  if (options.length === 0) return [];
  const losses = options.map((mix) => lossOf(mix, standings));
  const best = argmax(losses.map((loss) => -loss));
  if (plan.search.prefer === 'best') return options[best];
  const bar = losses[best] + noiseOf(options[best], plan, field, standings);
  return options[losses.findIndex((loss) => loss <= bar)];
}
