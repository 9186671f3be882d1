/** What only single students' responses can show. */
import { type Matrix, rowOf } from '../../numerics/matrix.ts';

export interface ClassMeanReliability {
  /** ICC(1): the share of the variance of one student's answer that lies between classes. */
  icc: number;
  /** The reliability of a class's mean of this many responses, by Spearman and Brown's formula. */
  byResponses: { responses: number; reliability: number }[];
}

export interface StraightLining {
  /** Of the students who answered at least three indicators. */
  share: number;
  students: number;
}

export const CLASS_SIZES = [5, 10, 20, 30, 50, 100];
const MIN_ANSWERS = 3;

/**
 * From a one-way analysis of variance with the mean class size, as psych's `statsBy` has it. `classes` numbers each
 * row's class, or is −1. Null unless there are two classes, a class with two answers, and answers that differ.
 */
export function classMeanReliability(values: Float64Array, classes: Int32Array): ClassMeanReliability | null {
  const groups = new Map<number, { count: number; mean: number }>();
  let [count, mean, totalSquares, withinSquares] = [0, 0, 0, 0];
  values.forEach((value, i) => {
    if (Number.isNaN(value) || classes[i] < 0) return;
    const group = groups.get(classes[i]) ?? { count: 0, mean: 0 };
    groups.set(classes[i], group);
    // Welford's updates.
    const [fromGroup, fromAll] = [value - group.mean, value - mean];
    group.mean += fromGroup / ++group.count;
    mean += fromAll / ++count;
    withinSquares += fromGroup * (value - group.mean);
    totalSquares += fromAll * (value - mean);
  });
  if (groups.size < 2 || count === groups.size || totalSquares === 0) return null;
  const between = (totalSquares - withinSquares) / (groups.size - 1);
  const within = withinSquares / (count - groups.size);
  const icc = (between - within) / (between + within * (count / groups.size - 1));
  const share = Math.max(0, icc);
  const byResponses = CLASS_SIZES.map((responses) => ({
    responses,
    reliability: (responses * share) / (1 + (responses - 1) * share),
  }));
  return { icc, byResponses };
}

/** The students who gave one answer throughout. Null if nobody answered enough indicators to tell. */
export function straightLining(x: Matrix): StraightLining | null {
  let [students, uniform] = [0, 0];
  for (let i = 0; i < x.rows; i++) {
    let [answers, low, high] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const value of rowOf(x, i)) {
      if (Number.isNaN(value)) continue;
      answers++;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    if (answers < MIN_ANSWERS) continue;
    students++;
    if (low === high) uniform++;
  }
  return students > 0 ? { share: uniform / students, students } : null;
}
