import { range } from '../../numerics/matrix.ts';
import type { Random } from '../../numerics/random.ts';
import { argmax, dot } from '../../numerics/stats.ts';
import { ranks } from '../factors/correlation.ts';
import type { RatedRows } from '../training/rated-rows.ts';

const NUMERIC_STRATA = 5;

/** Grades, or fifths of the numeric ratings, counting from 0. */
function strataOf(ratings: Float64Array, classes: number): Float64Array {
  if (classes > 0) return ratings.map((position) => position - 1);
  return ranks(ratings).map((rank) => Math.floor((NUMERIC_STRATA * (rank - 1)) / ratings.length));
}

/**
 * The rows of each fold, ascending. No teacher is split and no fold is empty, so there may be fewer than `count`.
 * Teachers with many rows go first, each to the fold that has least of their strata.
 */
export function splitByTeacher(
  { ratings, teachers }: Omit<RatedRows, 'x'>,
  classes: number,
  count: number,
  random: Random,
): Int32Array[] {
  const strata = strataOf(ratings, classes);
  const groups = random.shuffle([...Map.groupBy(range(teachers.length), (i) => teachers[i]).values()]);
  groups.sort((a, b) => b.length - a.length);
  const tally = () => new Float64Array(classes || NUMERIC_STRATA);
  const folds = groups.slice(0, count).map(() => ({ rows: [] as number[], counts: tally() }));
  for (const group of groups) {
    const own = tally();
    for (const i of group) own[strata[i]]++;
    // The fold's size breaks ties.
    const fold = folds[argmax(folds.map(({ rows, counts }) => -dot(counts, own) - rows.length / ratings.length))];
    for (const i of group) {
      fold.rows.push(i);
      fold.counts[strata[i]]++;
    }
  }
  return folds.map(({ rows }) => Int32Array.from(rows).sort());
}

/** The rows below `count` that are not among `rows`. */
export function complement(rows: Int32Array, count: number): Int32Array {
  const taken = new Uint8Array(count);
  for (const i of rows) taken[i] = 1;
  return range(count).filter((i) => !taken[i]);
}
