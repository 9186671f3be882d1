import { type Matrix, take, takeRows, zeros } from '../../numerics/matrix.ts';
import { argmax } from '../../numerics/stats.ts';
import { outputWidth, repeatRow, type WeightedEstimator } from '../model/learned.ts';
import { blending } from '../search/eligible-families.ts';
import { estimatorKey } from '../search/halving.ts';
import { lossesOf } from '../search/measures.ts';
import type { Plan } from '../search/plan.ts';
import type { Candidate } from '../search/run-batch.ts';
import { clusteredError } from '../training/clustered-error.ts';
import { averageOutput } from '../training/training.ts';
import { blendOf, type Ensemble, lossOf } from './blend.ts';
import type { CandidatePool, ResidualProducts } from './candidates.ts';

/** The best candidate of each group, in the pool's order. */
export function bestCandidatesBy(
  keyOf: (candidate: Candidate) => string,
  { candidates }: CandidatePool,
  { products }: ResidualProducts,
): Ensemble {
  return [...Map.groupBy(candidates.keys(), (index) => keyOf(candidates[index])).values()].map((indices) => ({
    index: indices[argmax(indices.map((index) => -products.data[index * products.cols + index]))],
    weight: 1,
  }));
}

/** An ensemble's out-of-fold outputs. Without any candidate, it predicts the average. */
export function outputsOf(ensemble: Ensemble, { candidates }: CandidatePool, { rows, target }: Plan): Matrix {
  if (ensemble.length === 0) return repeatRow(averageOutput(rows.ratings, target), rows.x.rows);
  const mixed = zeros(rows.x.rows, outputWidth(target));
  for (const { index, weight } of ensemble) {
    const { data } = candidates[index].outputs;
    for (let at = 0; at < data.length; at++) mixed.data[at] += weight * data[at];
  }
  return mixed;
}

export function estimatorsOf(ensemble: Ensemble, { candidates }: CandidatePool): WeightedEstimator[] {
  return ensemble.map(({ index, weight }) => {
    const { family, inputs, settings, sample } = candidates[index];
    return { family, inputs, settings, ...(sample && { sample }), weight };
  });
}

/** The blend of each family's best trial on each kind of input; null where the programme rules a blend out. */
export function offeredBlend(plan: Plan, pool: CandidatePool, errors: ResidualProducts): Ensemble | null {
  if (blending(plan.search) === 'never' || pool.candidates.length === 0) return null;
  const leaders = bestCandidatesBy(estimatorKey, pool, errors);
  return blendOf(leaders, errors);
}

/** The standard error of an ensemble's mean loss. */
function standardErrorOf(ensemble: Ensemble, plan: Plan, pool: CandidatePool, { rows }: ResidualProducts): number {
  const losses = lossesOf(plan.target, takeRows(outputsOf(ensemble, pool, plan), rows), take(plan.rows.ratings, rows));
  return clusteredError(
    losses,
    rows.map((i) => plan.rows.teachers[i]),
  ).error;
}

/** The ensemble that the programme's settings select, judged on the rows of `errors` alone. */
export function choose(plan: Plan, pool: CandidatePool, errors: ResidualProducts): Ensemble {
  const blend = offeredBlend(plan, pool, errors);
  if (blend && blending(plan.search) === 'always') return blend;
  const options = bestCandidatesBy(({ family }) => family, pool, errors).map((leader) => [leader]);
  if (blend) options.push(blend);
  if (options.length === 0) return [];
  const losses = options.map((ensemble) => lossOf(ensemble, errors));
  const best = argmax(losses.map((loss) => -loss));
  if (plan.search.prefer === 'best') return options[best];
  const bar = losses[best] + standardErrorOf(options[best], plan, pool, errors);
  return options[losses.findIndex((loss) => loss <= bar)];
}
