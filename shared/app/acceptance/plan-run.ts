/** Works out all that a request would do, and stores nothing. */
import { Rejection } from '../../domain/common/rejection.ts';
import { byRowKey, ratingsChange, rowKey } from '../../domain/history/differences.ts';
import type { RatingsChange } from '../../domain/history/log.ts';
import type { Term } from '../../domain/term.ts';
import { MAX_EVALUATIONS } from '../../intake/files/limits.ts';
import { sum } from '../../numerics/stats.ts';
import type { Receipt } from '../../store/schemas/run.ts';
import { fitsInKey } from '../../store/score-items.ts';
import type { Arrival, Context } from './context.ts';
import { type Drafts, draftRequest } from './draft-request.ts';
import { type Draft, hasNewData } from './drafts.ts';
import { acceptedReceipts } from './receipts.ts';
import { MissingDrop } from './refusals.ts';
import { planScoring, type ScoringPlan, settleTerms } from './scoring-plan.ts';

export interface RunPlan extends Drafts {
  arrivals: Arrival[];
  receipts: Receipt[];
  /** The drafts whose evaluations, comments or programme file differ from those that count now. */
  changed: Set<Draft>;
  ratings: Map<Term, RatingsChange>;
  /** The drafts that the run scores. If there are none, it has no `scoring` either. */
  scored: Draft[];
  scoring?: ScoringPlan;
}

function ratingsChangeOf({ request }: Context, { before, dataset }: Draft): RatingsChange {
  const change = ratingsChange(before, dataset);
  return request.excludes && change !== 'same' ? 'excluded' : change;
}

function checkRequest({ request, annotation }: Context, scored: Draft[]): void {
  const named = request.close?.term ?? request.term;
  if (named !== undefined && scored.length === 0) throw new MissingDrop(`${named} has no indicators to score yet.`);
  const rows = annotation.exclusions.length > 0 && byRowKey(scored[0].dataset.evaluations);
  if (rows && !annotation.exclusions.every((exclusion) => rows.has(rowKey(exclusion)))) {
    throw new Rejection(`${named} no longer has that evaluation.`);
  }
  const size = sum(scored.map(({ dataset }) => dataset.evaluations.length));
  if (size > MAX_EVALUATIONS) throw new Rejection(`One run may score ${MAX_EVALUATIONS} evaluations, not ${size}.`);
  if (!scored.every(({ dataset }) => dataset.evaluations.every(fitsInKey))) {
    throw new Rejection('A teacher and section take over 1,000 bytes to write.');
  }
}

/**
 * A file may hold many terms and change few, and the others are then left as they are published. If it changes none,
 * or the office asks to retrain, the run takes all that it names.
 */
function termsToScore({ request }: Context, filled: Draft[], changed: Set<Draft>): Draft[] {
  const named = filled.filter(({ placements }) => placements.length > 0 || request.close || request.term !== undefined);
  const isBehind = (draft: Draft) => named.includes(draft) && draft.current?.data !== draft.published?.data;
  const needed = filled.filter((draft) => changed.has(draft) || isBehind(draft));
  return needed.length > 0 && !request.retrain
    ? needed
    : filled.filter((one) => named.includes(one) || changed.has(one));
}

/** Throws a Rejection if the request must be refused, or must wait. */
export async function planRun(context: Context, arrivals: Arrival[]): Promise<RunPlan> {
  const drafted = await draftRequest(context, arrivals);
  const filled = drafted.drafts.filter(({ dataset }) => dataset.evaluations.length > 0);
  const compared = await settleTerms(context, filled);
  const changed = new Set<Draft>();
  for (const draft of filled) {
    const was = draft.current?.programme ?? draft.programme;
    if (hasNewData(draft) || !(await context.programmes.haveSameRules(was, draft.programme))) changed.add(draft);
  }
  const scored = termsToScore(context, filled, changed);
  checkRequest(context, scored);
  const ratings = new Map(scored.map((draft) => [draft.term, ratingsChangeOf(context, draft)]));
  const plan = { ...drafted, arrivals, receipts: acceptedReceipts(arrivals, drafted), changed, ratings, scored };
  if (scored.length === 0) return plan;
  const reference = scored.length === filled.length ? compared : await settleTerms(context, scored);
  return { ...plan, scoring: await planScoring(context, scored, { reference, changes: ratings }) };
}
