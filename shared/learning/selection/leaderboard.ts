import { sum } from '../../numerics/stats.ts';
import { BLEND } from '../model/learned.ts';
import { lossesOf, measure } from '../search/measures.ts';
import type { LeaderboardEntry, Measures } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult, Usage } from '../search/run-batch.ts';
import { clusteredError } from '../training/clustered-error.ts';
import type { Ensemble } from './blend.ts';
import type { CandidatePool, ResidualProducts } from './candidates.ts';
import { bestCandidatesBy, estimatorsOf, offeredBlend, outputsOf } from './choose.ts';

function measuresOf(ensemble: Ensemble, pool: CandidatePool, plan: Plan): Measures & { standardError: number } {
  const { target, rows } = plan;
  const outputs = outputsOf(ensemble, pool, plan);
  const measures = measure(target, outputs, rows.ratings);
  const { error } = clusteredError(lossesOf(target, outputs, rows.ratings), rows.teachers);
  // The delta method takes the error of a mean square to the error of its root.
  return { ...measures, standardError: measures.rmse ? error / (2 * measures.rmse) : error };
}

function totalOf(brackets: readonly Usage[]): Usage {
  const total = (name: keyof Usage) => sum(brackets.map((bracket) => bracket[name]));
  return {
    trials: total('trials'),
    fits: total('fits'),
    diverged: total('diverged'),
    timedOut: total('timedOut'),
    seconds: Math.round(total('seconds') * 1000) / 1000,
  };
}

function blendEntry(blend: Ensemble, pool: CandidatePool, plan: Plan): LeaderboardEntry {
  const settings = Object.fromEntries(
    estimatorsOf(blend, pool).map(({ family, inputs, weight }) => [
      inputs === 'all' ? family : `${family} on ${inputs}`,
      Math.round(weight * 1000) / 1000,
    ]),
  );
  const usage = { trials: 1, fits: plan.folds.length + 1, diverged: 0, timedOut: 0, seconds: 0 };
  return { family: BLEND, inputs: 'all', settings, ...measuresOf(blend, pool, plan), ...usage };
}

/** Best first. A family none of whose trials finished comes last, without an error. */
export function leaderboardOf(
  plan: Plan,
  results: readonly BatchResult[],
  pool: CandidatePool,
  errors: ResidualProducts,
): LeaderboardEntry[] {
  const leaders = bestCandidatesBy(({ family }) => family, pool, errors);
  const entries = [...Map.groupBy(results.flat(), ({ family }) => family)].map(
    ([family, brackets]): LeaderboardEntry => {
      const ensemble = leaders.filter(({ index }) => pool.candidates[index].family === family);
      if (ensemble.length === 0) return { family, inputs: 'all', settings: {}, ...totalOf(brackets) };
      const [{ weight: _, ...estimator }] = estimatorsOf(ensemble, pool);
      return { ...estimator, ...measuresOf(ensemble, pool, plan), ...totalOf(brackets) };
    },
  );
  const blend = offeredBlend(plan, pool, errors);
  if (blend) entries.push(blendEntry(blend, pool, plan));
  const errorOf = ({ rmse, brier }: Measures) => rmse ?? brier ?? Number.MAX_VALUE;
  return entries.sort((a, b) => errorOf(a) - errorOf(b));
}
