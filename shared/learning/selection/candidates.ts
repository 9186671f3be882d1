import { gram } from '../../numerics/kernels/dense.ts';
import { type Matrix, takeRows, zeros } from '../../numerics/matrix.ts';
import { FAMILIES } from '../families/registry.ts';
import { bestOfEach, laneOf } from '../search/halving.ts';
import { residualsOf } from '../search/measures.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult, Finisher } from '../search/run-batch.ts';

/** The finishers that a model is chosen from, with their errors side by side. */
export interface Field {
  /** Simplest family first. */
  finishers: Finisher[];
  /** A column per finisher, and a row per cell of its outputs. */
  residuals: Matrix;
}

/** How the finishers did on some of the rated rows. */
export interface Standings {
  rows: Int32Array;
  /** The sums of products of their residuals. A blend with weights w has the total loss wᵀ·products·w. */
  products: Matrix;
}

const FIELD_SIZE = 90;

export function candidatePool({ target, rows }: Plan, results: readonly BatchResult[]): Field {
  const all = results.flat().flatMap((race) => race.finishers);
  const inOrder = FAMILIES.flatMap(({ name }) => all.filter(({ family }) => family === name));
  const finishers = bestOfEach(inOrder, laneOf, Math.ceil(FIELD_SIZE / new Set(all.map(laneOf)).size));
  const residuals = zeros(finishers[0]?.outputs.data.length ?? 0, finishers.length);
  finishers.forEach(({ outputs }, k) => {
    const column = residualsOf(target, outputs, rows.ratings);
    for (let at = 0; at < column.length; at++) residuals.data[at * finishers.length + k] = column[at];
  });
  return { finishers, residuals };
}

export function residualProductsOn({ finishers, residuals }: Field, rows: Int32Array): Standings {
  if (finishers.length === 0) return { rows, products: zeros(0, 0) };
  const { rows: count, cols: width } = finishers[0].outputs;
  const { data } = takeRows({ rows: count, cols: width * residuals.cols, data: residuals.data }, rows);
  return { rows, products: gram({ rows: rows.length * width, cols: residuals.cols, data }) };
}

/** The standings on all the rows of several parts. */
export function pooled(parts: readonly Standings[]): Standings {
  const products = zeros(parts[0].products.rows, parts[0].products.cols);
  const rows = new Int32Array(parts.reduce((count, part) => count + part.rows.length, 0));
  let filled = 0;
  for (const part of parts) {
    for (let at = 0; at < products.data.length; at++) products.data[at] += part.products.data[at];
    rows.set(part.rows, filled);
    filled += part.rows.length;
  }
  return { rows, products };
}
