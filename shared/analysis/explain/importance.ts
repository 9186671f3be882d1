import { columnOf, type Matrix, range, takeRows } from '../../numerics/matrix.ts';
import { dot, mean, variance } from '../../numerics/stats.ts';
import { type Predict, predictEach, withColumn } from './probes.ts';

/** The effect on some rows' scores of taking one indicator's values from other rows. */
export interface Shuffle {
  /** Each row's new score less its own. */
  shifts: Float64Array;
}

export interface Importance {
  column: number;
  /** From 1. Indicators that the sample cannot tell from the first of a rank share that rank. */
  rank: number;
  /** The mean absolute SHAP value. */
  shap: number;
  /** The share of the rows whose score it raises. */
  positive: number;
  /** Permutation importance: the root mean square shift in the score. */
  permutation: number;
}

/** One shuffle of `sample` per indicator, in which each row takes the value of the same row of `donors`. */
export function shuffleIndicators(predict: Predict, sample: Matrix, donors: Matrix): Shuffle[] {
  const at = (i: number, j: number) => i * sample.cols + j;
  // A row that drew the value it had keeps its score. Among counts, most do.
  const changed = Array.from({ length: sample.cols }, (_, j) =>
    range(sample.rows).filter((i) => donors.data[at(i, j)] !== sample.data[at(i, j)]),
  );
  const shuffled = changed
    .values()
    .map((rows, j) => withColumn(takeRows(sample, rows), j, (_value, k) => donors.data[at(rows[k], j)]));
  const [own, ...scores] = predictEach(predict, Iterator.concat([sample], shuffled));
  return changed.map((rows, j) => {
    const shifts = new Float64Array(sample.rows);
    for (const [k, i] of rows.entries()) shifts[i] = scores[j][k] - own[i];
    return { shifts };
  });
}

/** Contributions this small are rounding error, and have no sign. */
const NEGLIGIBLE = 1e-9;

/** In standard errors. */
const CLEAR = 2;

/** A paired comparison, since both are measured on the same rows. */
function isClearlyLarger(a: Float64Array, b: Float64Array): boolean {
  const differences = a.map((value, i) => value - b[i]);
  return mean(differences) > CLEAR * Math.sqrt(variance(differences) / differences.length) + NEGLIGIBLE;
}

/**
 * Most important first. A shuffle is measured against the model's own scores. That is the error which it would add
 * on new ratings, and unlike the error on the training ratings it is neither noisy nor flattered by overfitting.
 */
export function rankIndicators(contributions: Matrix, shuffles: readonly Shuffle[]): Importance[] {
  const sizes = shuffles.map((_, column) => columnOf(contributions, column).map(Math.abs));
  const ranked = shuffles
    .map(({ shifts }, column) => ({
      column,
      rank: 1,
      shap: mean(sizes[column]),
      positive: columnOf(contributions, column).filter((value) => value > NEGLIGIBLE).length / contributions.rows,
      permutation: Math.sqrt(dot(shifts, shifts) / shifts.length),
    }))
    .sort((a, b) => b.shap - a.shap || b.permutation - a.permutation);
  let leader = ranked[0];
  ranked.forEach((entry, position) => {
    if (isClearlyLarger(sizes[leader.column], sizes[entry.column])) {
      leader = entry;
      leader.rank = position + 1;
    }
    entry.rank = leader.rank;
  });
  return ranked;
}
