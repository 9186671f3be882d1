import type { StoredSummary } from '../../shared/app/queries/summary.ts';
import type { Estimate } from '../../shared/learning/search/outcome.ts';
import { RUN_METRICS } from './catalogue.ts';
import { logger, measure } from './observe.ts';

/** One minus the model's squared error over that of always predicting the average. */
function skillOf({ rmse, brier, average }: Estimate): number {
  return 1 - (brier ?? (rmse ?? 0) ** 2) / (average.brier ?? (average.rmse ?? 0) ** 2);
}

export function measureOutcome({ programme, run, status, counts, estimate }: StoredSummary): void {
  if (status === 'running') return;
  logger.info('Run ended', { programme, run, status });
  measure(RUN_METRICS[status], 1);
  if (status === 'published' && counts) {
    measure('Scored', counts.scored);
    measure('Withheld', counts.withheld);
  }
  const skill = estimate ? skillOf(estimate) : Number.NaN;
  if (Number.isFinite(skill)) measure('ModelSkill', skill, 'NoUnit');
}
