import { groupBy } from '../../domain/common/collections.ts';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import type { Score } from '../../domain/score.ts';
import { quantile, sorted, sum } from '../../numerics/stats.ts';

export interface DataQuality {
  /** Null where no evaluation has a count of responses. */
  responses: { total: number; median: number; rate: number | null } | null;
  /** The share of the evaluations that lack each indicator, largest first. Complete indicators are left out. */
  missing: { name: string; share: number }[];
  withheld: { reason: string; count: number }[];
}

/** Responses per enrolled student, over the evaluations that have both counts. Null if none has. */
export function responseRate(evaluations: readonly Pick<Evaluation, 'responses' | 'enrolled'>[]): number | null {
  const sized = evaluations.filter(({ responses, enrolled }) => responses !== null && enrolled);
  const total = (field: 'responses' | 'enrolled') => sum(sized.map((evaluation) => evaluation[field] ?? 0));
  return sized.length > 0 ? total('responses') / total('enrolled') : null;
}

function missingShares({ indicators, evaluations }: Dataset): DataQuality['missing'] {
  const blanks = indicators.map(() => 0);
  for (const { values } of evaluations) {
    for (let j = values.indexOf(null); j >= 0; j = values.indexOf(null, j + 1)) blanks[j]++;
  }
  return indicators
    .map(({ name }, j) => ({ name, share: blanks[j] / evaluations.length }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}

export function dataQualityOf(dataset: Dataset, scores: readonly Score[]): DataQuality {
  const counts = dataset.evaluations.flatMap(({ responses }) => responses ?? []);
  const withheld = scores.filter(({ score }) => score === null);
  return {
    responses:
      counts.length > 0
        ? { total: sum(counts), median: quantile(sorted(counts), 0.5), rate: responseRate(dataset.evaluations) }
        : null,
    missing: missingShares(dataset),
    withheld: [...groupBy(withheld, ({ status }) => status)].map(([reason, rows]) => ({ reason, count: rows.length })),
  };
}
