import { mean, quantile, sorted } from '../../numerics/stats.ts';
import { type Covariates, classSize } from './model.ts';
import type { ScoredSection } from './section.ts';

/** The curve is held level for this share of the smallest classes, and of the largest. */
const TAIL = 0.01;
/** Sections needed for each power of the class size. */
const SECTIONS_PER_POWER = [20, 200];

const median = (values: number[]) => (values.length > 0 ? quantile(sorted(values), 0.5) : null);

/** Class size enters as far as the sections can bear it. */
export function covariatesOf(sections: ScoredSection[]): Covariates {
  const rates = sections.flatMap(({ enrolled, responses }) => (enrolled && responses ? responses / enrolled : []));
  const usualResponseRate = median(rates) ?? 1;
  const usualResponses = median(sections.flatMap(({ responses }) => responses || []));
  const logs = sorted(sections.flatMap((section) => classSize(section, usualResponseRate) ?? []).map(Math.log2));
  if (logs.length === 0) return { size: { mean: 0, min: 0, max: 0 }, degree: 0, usualResponseRate, usualResponses };
  const size = { mean: mean(logs), min: quantile(logs, TAIL), max: quantile(logs, 1 - TAIL) };
  const distinctSizes = new Set(logs.filter((log) => log >= size.min && log <= size.max)).size;
  const degree = SECTIONS_PER_POWER.filter((least, i) => logs.length >= least && distinctSizes > 2 * (i + 1)).length;
  return { size, degree, usualResponseRate, usualResponses };
}
