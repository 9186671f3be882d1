import { groupBy } from '../../domain/collections.ts';
import { sum } from '../../numerics/stats.ts';
import { BLEND } from '../search/eligible-families.ts';
import { clusteredError, lossesOf, measure } from '../search/measures.ts';
import type { LeaderboardEntry, Measures } from '../search/outcome.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult, Spending } from '../search/run-batch.ts';
import type { Ensemble } from './blend.ts';
import type { Field, Standings } from './candidates.ts';
import { bestCandidatesBy, estimatorsOf, offeredBlend, outputsOf } from './choose.ts';

function measuresOf(mix: Ensemble, field: Field, plan: Plan): Measures & { standardError: number } {
  const { target, rows } = plan;
  const outputs = outputsOf(mix, field, plan);
  const measures = measure(target, outputs, rows.ratings);
  const { error } = clusteredError(lossesOf(target, outputs, rows.ratings), rows.teachers);
  // The delta method takes the error of a mean square to the error of its root.
  return { ...measures, standardError: measures.rmse ? error / (2 * measures.rmse) : error };
}

function totalOf(races: readonly Spending[]): Spending {
  const total = (name: keyof Spending) => sum(races.map((race) => race[name]));
  return {
    trials: total('trials'),
    fits: total('fits'),
    diverged: total('diverged'),
    timedOut: total('timedOut'),
    seconds: Math.round(total('seconds') * 1000) / 1000,
  };
}

function blendEntry(blend: Ensemble, field: Field, plan: Plan): LeaderboardEntry {
  const settings = Object.fromEntries(
    estimatorsOf(blend, field).map(({ family, inputs, weight }) => [
      inputs === 'all' ? family : `${family} on ${inputs}`,
      Math.round(weight * 1000) / 1000,
    ]),
  );
  const spending = { trials: 1, fits: plan.folds.length + 1, diverged: 0, timedOut: 0, seconds: 0 };
  return { family: BLEND, inputs: 'all', settings, ...measuresOf(blend, field, plan), ...spending };
}

/** Best first. A family none of whose trials finished comes last, without an error. */
export function leaderboardOf(
  plan: Plan,
  results: readonly BatchResult[],
  field: Field,
  standings: Standings,
): LeaderboardEntry[] {
  const leaders = bestCandidatesBy(({ family }) => family, field, standings);
  const entries = [...groupBy(results.flat(), ({ family }) => family)].map(([family, races]): LeaderboardEntry => {
    const mix = leaders.filter(({ place }) => field.finishers[place].family === family);
    if (mix.length === 0) return { family, inputs: 'all', settings: {}, ...totalOf(races) };
    const [{ weight: _, ...recipe }] = estimatorsOf(mix, field);
    return { ...recipe, ...measuresOf(mix, field, plan), ...totalOf(races) };
  });
  const blend = offeredBlend(plan, field, standings);
  if (blend) entries.push(blendEntry(blend, field, plan));
  const errorOf = ({ rmse, brier }: Measures) => rmse ?? brier ?? Number.MAX_VALUE;
  return entries.sort((a, b) => errorOf(a) - errorOf(b));
}
