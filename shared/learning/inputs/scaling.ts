import { type Matrix, takeColumns, zeros } from '../../numerics/matrix.ts';
import { clamp } from '../../numerics/stats.ts';
import type { InputKind } from './input-kind.ts';
import { type ColumnSummary, summarizeColumns } from './missing.ts';

/** Which way an indicator points: higher is better unless it is reverse-keyed or has a best value. */
export interface Direction {
  reverse?: boolean;
  best?: number;
}

/** Fitted min-max scaling, with each column's median for its missing values. */
export interface Scaling {
  directions: Direction[];
  columns: ColumnSummary[];
}

/** How one kind of model input is made from the scaled indicators. */
export interface Projection {
  /** The indicators that it uses. */
  columns: number[];
  /** For factor scores: a row of weights per factor, and the scores' own scaling. */
  factors?: { weights: Float64Array[]; scaling: Scaling };
}

export type Projections = Record<InputKind, Projection>;

/** A value is followed this far beyond the training range, in ranges, and no further. */
export const REACH = 0.5;

/** Turns every column so that higher is better. */
export function orient(x: Matrix, directions: readonly Direction[]): Matrix {
  const data = x.data.slice();
  directions.forEach(({ reverse, best }, j) => {
    if (!reverse && best === undefined) return;
    for (let at = j; at < data.length; at += x.cols)
      data[at] = best === undefined ? -data[at] : -Math.abs(data[at] - best);
  });
  return { ...x, data };
}

export function fitScaling(x: Matrix, directions: Direction[] = []): Scaling {
  return { directions, columns: summarizeColumns(orient(x, directions)) };
}

export function applyScaling({ directions, columns }: Scaling, x: Matrix, reach = REACH): Matrix {
  const scaled = orient(x, directions);
  const { cols, data } = scaled;
  for (let j = 0; j < cols; j++) {
    const { min, median, max } = columns[j];
    for (let at = j; at < data.length; at += cols) {
      const value = Number.isNaN(data[at]) ? median : data[at];
      data[at] = max > min ? clamp((value - min) / (max - min), -reach, 1 + reach) : 0;
    }
  }
  return scaled;
}

export function factorScores({ rows, cols, data }: Matrix, weights: readonly Float64Array[]): Matrix {
  const scores = zeros(rows, weights.length);
  for (let f = 0; f < weights.length; f++) {
    const factor = weights[f];
    for (let i = 0; i < rows; i++) {
      let score = 0;
      for (let j = 0; j < cols; j++) score += factor[j] * data[i * cols + j];
      scores.data[i * weights.length + f] = score;
    }
  }
  return scores;
}

export function project({ columns, factors }: Projection, scaled: Matrix): Matrix {
  const used = columns.length === scaled.cols ? scaled : takeColumns(scaled, columns);
  return factors ? applyScaling(factors.scaling, factorScores(used, factors.weights)) : used;
}

export const inputCount = ({ columns, factors }: Projection): number => factors?.weights.length ?? columns.length;
