/** The test across terms needs a search of its own, in which no fold has seen the term that is held out. */
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { where } from '../../domain/subsets.ts';
import { inTimeOrder, type Term } from '../../domain/term.ts';
import { trainable } from '../training/rated-rows.ts';
import { MAX_BATCHES } from './batches.ts';
import { shortfall } from './checks.ts';
import { type Plan, planSearch } from './plan.ts';

export const withoutTerm = (dataset: Dataset, term: Term): Dataset => where(dataset, (one) => one.term !== term);

/** Adds the search without the latest rated term, if the earlier terms have ratings enough. */
export function withHoldout(plan: Plan, dataset: Dataset, programme: Programme): Plan {
  const terms = trainable(dataset).evaluations.map(({ term }) => term);
  const term = inTimeOrder(terms, programme).at(-1) ?? '';
  const earlier = withoutTerm(dataset, term);
  if (shortfall(earlier)) return plan;
  const full = planSearch(earlier, programme);
  if (plan.batches.length + full.batches.length <= MAX_BATCHES) return { ...plan, holdout: { term, plan: full } };
  // A grid that nearly fills an execution leaves room only for the standard search.
  const search = { ...programme.search, effort: 'standard', grid: undefined, monotone: plan.target.monotone } as const;
  return { ...plan, holdout: { term, plan: planSearch(earlier, { ...programme, search }) } };
}
