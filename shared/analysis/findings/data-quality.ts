import type { Dataset } from '../../domain/dataset.ts';
import type { Score } from '../../domain/score.ts';
import { quantile, sorted, sum } from '../../numerics/stats.ts';
import { responseRate } from '../feedback/pooling.ts';
import { isScored, withoutReason } from '../feedback/sections.ts';

export interface DataQuality {
  /** Null where no evaluation has a count of responses. */
  responses: { total: number; median: number; rate: number | null } | null;
  /** The share of the evaluations that lack each indicator, largest first. Complete indicators are left out. */
  missing: { label: string; share: number }[];
  cautioned: { caution: string; count: number }[];
  withheld: { reason: string; count: number }[];
}

function missingShares({ indicators, evaluations }: Dataset): DataQuality['missing'] {
  const blanks = indicators.map(() => 0);
  for (const { values } of evaluations) {
    for (let j = values.indexOf(null); j >= 0; j = values.indexOf(null, j + 1)) blanks[j]++;
  }
  return indicators
    .map(({ name, label = name }, j) => ({ label, share: blanks[j] / evaluations.length }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}

export function dataQualityOf(dataset: Dataset, scores: readonly Score[]): DataQuality {
  const counts = dataset.evaluations.flatMap(({ responses }) => responses ?? []);
  const withheld = scores.filter((score) => !isScored(score));
  return {
    responses:
      counts.length > 0
        ? { total: sum(counts), median: quantile(sorted(counts), 0.5), rate: responseRate(dataset.evaluations) }
        : null,
    cautioned: [
      ...Map.groupBy(
        scores.flatMap(({ caution }) => (caution ? caution.split('; ') : [])),
        (caution) => caution,
      ),
    ].map(([caution, all]) => ({ caution, count: all.length })),
    missing: missingShares(dataset),
    withheld: [...Map.groupBy(withheld, ({ status }) => withoutReason(status))].map(([reason, rows]) => ({
      reason,
      count: rows.length,
    })),
  };
}
