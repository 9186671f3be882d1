/** How a run's scores are spread: overall, by department and by term. */
import { compareText, groupBy, unique } from '../../domain/common/collections.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { quantile, sorted } from '../../numerics/stats.ts';
import { type Grading, gradesWithin } from '../explain/grade-range.ts';
import { roundNumber } from '../explain/precision.ts';
import { MIN_GROUP, teacherCount } from '../fairness/groups.ts';

export interface ScoredEvaluation {
  evaluation: Evaluation;
  score: number;
  low: number;
  high: number;
  grade: string;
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
  quartiles: Quartiles;
  medianIntervalWidth: number;
  /** One per grade, best first. */
  gradeCounts: number[];
  /** The share of the scores whose interval reaches into another grade. */
  uncertainGrades: number;
  histogram: { from: number; to: number; count: number; grade: string }[];
  /** Largest first. Departments with too few teachers are left out. */
  byDepartment: { name: string; size: number; gradeCounts: number[] }[];
  byTerm: (Quartiles & { term: string })[];
}

const BINS = 30;

type Rows = readonly ScoredEvaluation[];

function gradeCounts(rows: Rows, grades: readonly string[]): number[] {
  const counts = grades.map(() => 0);
  for (const { grade } of rows) counts[grades.indexOf(grade)]++;
  return counts;
}

function quartilesOf(rows: Rows): Quartiles {
  const ascending = sorted(rows.map(({ score }) => score));
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(ascending, share));
  return { low, median, high };
}

function histogramOf(rows: Rows, grades: readonly string[], scale: Scale): Distribution['histogram'] {
  const ascending = sorted(rows.map(({ score }) => score));
  const width = roundNumber((quantile(ascending, 1) - ascending[0] || scale.max - scale.min) / BINS);
  const lastBin = Math.ceil(scale.max / width - 1e-9) - 1;
  const bins = groupBy(rows, ({ score }) => Math.min(lastBin, Math.floor(score / width + 1e-9)));
  return [...bins].flatMap(([bin, inside]) =>
    gradeCounts(inside, grades)
      .map((count, g) => ({ from: bin * width, to: (bin + 1) * width, count, grade: grades[g] }))
      .filter(({ count }) => count > 0),
  );
}

const teachersIn = (rows: Rows) => teacherCount(rows.map(({ evaluation }) => evaluation));

/** `grades` are best first, and `terms` oldest first. */
export function distributionOf(rows: Rows, grading: Grading, grades: string[], terms: string[]): Distribution {
  const byTerm = groupBy(rows, ({ evaluation }) => evaluation.term);
  return {
    teachers: teachersIn(rows),
    departments: unique(rows.map(({ evaluation }) => evaluation.department)).filter(Boolean).length,
    quartiles: quartilesOf(rows),
    medianIntervalWidth: quantile(sorted(rows.map(({ low, high }) => high - low)), 0.5),
    gradeCounts: gradeCounts(rows, grades),
    uncertainGrades: rows.filter((row) => gradesWithin(row, grading).length > 1).length / rows.length,
    histogram: histogramOf(rows, grades, scoreScale(grading.rating)),
    byDepartment: [...groupBy(rows, ({ evaluation }) => evaluation.department)]
      .filter(([name, own]) => name !== '' && teachersIn(own) >= MIN_GROUP)
      .map(([name, own]) => ({ name, size: own.length, gradeCounts: gradeCounts(own, grades) }))
      .sort((a, b) => b.size - a.size || compareText(a.name, b.name)),
    byTerm: terms.filter((term) => byTerm.has(term)).map((term) => ({ term, ...quartilesOf(byTerm.get(term) ?? []) })),
  };
}
