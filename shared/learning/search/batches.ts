import { clamp, sum } from '../../numerics/stats.ts';
import type { Bracket } from './halving.ts';

/** Each batch takes a few of a Step Functions execution's 25,000 history events. */
export const MAX_BATCHES = 1000;
/** As `Family.cost` estimates it. It is a third of Lambda's 15 minutes, which leaves room for a slower core. */
export const MAX_BATCH_SECONDS = 300;

/** A search is cut into about this many batches, each between these sizes in milliseconds unless one bracket is larger. */
const BATCH = { count: 40, least: 40, most: MAX_BATCH_SECONDS * 1000 };
/** Packing leaves at most one batch under half full, so this much work always fits. */
const CAPACITY = 0.45 * MAX_BATCHES * BATCH.most;

/** The most milliseconds that one bracket may take in a search that has this many. */
export const bracketLimit = (brackets: number): number => Math.min(BATCH.most, CAPACITY / brackets);

/** Most expensive first, so that the last ones to finish are short. Small brackets share a batch. */
export function packBatches(brackets: readonly Bracket[]): Bracket[][] {
  // A bracket that exceeds its limit on any sample of the rows is left to time out.
  const costOf = ({ budget }: Bracket) => Math.min(budget, bracketLimit(brackets.length));
  const size = clamp(sum(brackets.map(costOf)) / BATCH.count, BATCH.least, BATCH.most);
  const batches: { brackets: Bracket[]; cost: number }[] = [];
  for (const bracket of brackets.toSorted((a, b) => b.budget - a.budget)) {
    const roomy = batches.find(({ cost }) => cost + costOf(bracket) <= size);
    if (roomy) {
      roomy.brackets.push(bracket);
      roomy.cost += costOf(bracket);
    } else batches.push({ brackets: [bracket], cost: costOf(bracket) });
  }
  return batches.sort((a, b) => b.cost - a.cost).map((batch) => batch.brackets);
}
