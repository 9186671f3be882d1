import { groupBy, unique } from '../../domain/common/collections.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Score } from '../../domain/score.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { mean } from '../../numerics/stats.ts';

/** Means over one term's scored sections. One teacher's errors go together, so the interval does not narrow. */
export interface TrendPoint {
  term: string;
  sections: number;
  score: number;
  low: number;
  high: number;
  method: string;
}

/** Oldest term first. A term in which every score was withheld is left out. */
export function trendOf(scores: readonly Score[], programme: Pick<Programme, 'calendar'>): TrendPoint[] {
  const byTerm = groupBy(
    scores.filter(({ score }) => score !== null),
    ({ term }) => term,
  );
  return inTimeOrder(byTerm.keys(), programme).map((term) => {
    const sections = byTerm.get(term) ?? [];
    const average = (field: 'score' | 'low' | 'high') => mean(sections.map((section) => section[field] ?? Number.NaN));
    return {
      term,
      sections: sections.length,
      score: average('score'),
      low: average('low'),
      high: average('high'),
      method: unique(sections.map(({ method }) => method)).join(', '),
    };
  });
}
