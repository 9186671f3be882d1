/** How a run's scores are spread: overall, by department and by term. */

import { compareText, unique } from '../../domain/common/collections.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Score } from '../../domain/score.ts';
import { quantile, sorted } from '../../numerics/stats.ts';
import { type Grading, gradesWithin } from '../explain/grade-range.ts';
import { roundNumber } from '../explain/precision.ts';
import { MIN_GROUP, teacherCount } from '../fairness/groups.ts';

export interface ScoredEvaluation extends Pick<Score, 'score' | 'low' | 'high' | 'grade' | 'method' | 'caution'> {
  evaluation: Evaluation;
}

/** The first quartile, the median and the third quartile. */
export interface Quartiles {
  low: number;
  median: number;
  high: number;
}

export interface Distribution {
  teachers: number;
  departments: number;
  /** Null for categories, and where nothing was scored. */
  quartiles: Quartiles | null;
  /** Null where no score has an interval. */
  medianIntervalWidth: number | null;
  /** One per grade, best first. */
  gradeCounts: number[];
  /** The share of the scores whose interval reaches into another grade. */
  uncertainGrades: number;
  /** Its grades are '' where the scores have none. */
  histogram: { from: number; to: number; count: number; grade: string }[];
  /** Largest first. Departments with too few teachers are left out. */
  byDepartment: { name: string; size: number; gradeCounts: number[]; quartiles: Quartiles | null }[];
  /** `newQuestions` says that a term's questions are not those of the term before. */
  byTerm: (Quartiles & { term: string; newQuestions: boolean })[];
}

const BINS = 30;

type Rows = readonly ScoredEvaluation[];

function gradeCounts(rows: Rows, grades: readonly string[]): number[] {
  const counts = grades.map(() => 0);
  for (const { grade } of rows) if (grade !== null) counts[grades.indexOf(grade)]++;
  return counts;
}

const ascendingScores = (rows: Rows) => sorted(rows.map(({ score }) => score).filter((score) => score !== null));

function quartilesOf(rows: Rows): Quartiles | null {
  const ascending = ascendingScores(rows);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ascending, share));
  return ascending.length > 0 ? { low, median, high } : null;
}

function histogramOf(rows: Rows, grades: readonly string[], scale: Scale): Distribution['histogram'] {
  const ascending = ascendingScores(rows);
  if (ascending.length === 0) return [];
  const width = roundNumber((quantile(ascending, 1) - ascending[0] || scale.max - scale.min) / BINS);
  const lastBin = Math.ceil(scale.max / width - 1e-9) - 1;
  const bins = Map.groupBy(rows, ({ score }) => Math.min(lastBin, Math.floor((score ?? 0) / width + 1e-9)));
  return [...bins].flatMap(([bin, inside]) =>
    [...Map.groupBy(inside, ({ grade }) => grade ?? '')]
      .sort(([a], [b]) => grades.indexOf(a) - grades.indexOf(b))
      .map(([grade, own]) => ({ from: bin * width, to: (bin + 1) * width, count: own.length, grade })),
  );
}

function termQuartiles(rows: Rows, terms: readonly string[]): Distribution['byTerm'] {
  const byTerm = Map.groupBy(rows, ({ evaluation }) => evaluation.term);
  let before: string | undefined;
  return terms.flatMap((term) => {
    const own = byTerm.get(term) ?? [];
    const quartiles = quartilesOf(own);
    if (!quartiles) return [];
    const asked = own[0].evaluation.values
      .map((_, j) => own.some(({ evaluation }) => evaluation.values[j] !== null))
      .join();
    const newQuestions = asked !== (before ?? asked);
    before = asked;
    return { term, ...quartiles, newQuestions };
  });
}

const teachersIn = (rows: Rows) => teacherCount(rows.map(({ evaluation }) => evaluation));

/** `grades` are best first, and `terms` oldest first. */
export function distributionOf(rows: Rows, grading: Grading, grades: string[], terms: string[]): Distribution {
  const bounded = rows.flatMap(({ low, high, grade }) =>
    low === null || high === null ? [] : { low, high, grade: grade ?? '' },
  );
  const uncertain = grades.length > 0 ? bounded.filter((row) => gradesWithin(row, grading).length > 1) : [];
  return {
    teachers: teachersIn(rows),
    departments: unique(rows.map(({ evaluation }) => evaluation.department)).filter(Boolean).length,
    quartiles: quartilesOf(rows),
    medianIntervalWidth: bounded.length > 0 ? quantile(sorted(bounded.map(({ low, high }) => high - low)), 0.5) : null,
    gradeCounts: gradeCounts(rows, grades),
    uncertainGrades: uncertain.length / rows.length,
    histogram: histogramOf(rows, grades, scoreScale(grading.rating)),
    byDepartment: [...Map.groupBy(rows, ({ evaluation }) => evaluation.department)]
      .filter(([name, own]) => name !== '' && teachersIn(own) >= MIN_GROUP)
      .map(([name, own]) => ({
        name,
        size: own.length,
        gradeCounts: gradeCounts(own, grades),
        quartiles: quartilesOf(own),
      }))
      .sort((a, b) => b.size - a.size || compareText(a.name, b.name)),
    byTerm: termQuartiles(rows, terms),
  };
}
