import { clamp, sum } from '../../numerics/stats.ts';
import type { Race } from './halving.ts';

/** Each takes a few of a Step Functions execution's 25,000 history events. */
export const MAX_BATCHES = 1000;
/** By `Family.cost`. It is a third of Lambda's 15 minutes, which leaves room for a slower core. */
export const MAX_BATCH_SECONDS = 300;

/** A search is cut into about this many batches, each between these sizes in milliseconds unless one race is larger. */
const BATCH = { count: 40, least: 40, most: MAX_BATCH_SECONDS * 1000 };
/** Packing leaves at most one batch under half full, so this much work always fits. */
const CAPACITY = 0.45 * MAX_BATCHES * BATCH.most;

/** The milliseconds that each of this many races may take. */
export const raceLimit = (races: number): number => Math.min(BATCH.most, CAPACITY / races);

/** Most expensive first, so that the last ones to finish are short. Small races share a batch. */
export function packBatches(races: readonly Race[]): Race[][] {
  // A race that no sample brings within its limit is left to run out of time.
  const costOf = ({ allowance }: Race) => Math.min(allowance, raceLimit(races.length));
  const size = clamp(sum(races.map(costOf)) / BATCH.count, BATCH.least, BATCH.most);
  const batches: { races: Race[]; cost: number }[] = [];
  for (const race of races.toSorted((a, b) => b.allowance - a.allowance)) {
    const roomy = batches.find(({ cost }) => cost + costOf(race) <= size);
    if (roomy) {
      roomy.races.push(race);
      roomy.cost += costOf(race);
    } else batches.push({ races: [race], cost: costOf(race) });
  }
  return batches.sort((a, b) => b.cost - a.cost).map((batch) => batch.races);
}
