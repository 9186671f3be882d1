import { gram } from '../../numerics/kernels/dense.ts';
import { type Matrix, takeRows, zeros } from '../../numerics/matrix.ts';
import { FAMILIES } from '../families/registry.ts';
import { bestOfEach, estimatorKey } from '../search/halving.ts';
import { residualsOf } from '../search/measures.ts';
import type { Plan } from '../search/plan.ts';
import type { BatchResult, Candidate } from '../search/run-batch.ts';

/** The candidates that a model is chosen from, with their out-of-fold residuals. */
export interface CandidatePool {
  /** Simplest family first. */
  candidates: Candidate[];
  /** A column per candidate, and a row per cell of its outputs. */
  residuals: Matrix;
}

/** The candidates' errors on some of the rated rows, in a form that gives any ensemble's loss. */
export interface ResidualProducts {
  rows: Int32Array;
  /** The sums of products of their residuals. A blend with weights w has the total loss wᵀ·products·w. */
  products: Matrix;
}

const POOL_SIZE = 90;

export function candidatePool({ target, rows }: Plan, results: readonly BatchResult[]): CandidatePool {
  const all = results.flat().flatMap((bracket) => bracket.candidates);
  const inOrder = FAMILIES.flatMap(({ name }) => all.filter(({ family }) => family === name));
  const candidates = bestOfEach(inOrder, estimatorKey, Math.ceil(POOL_SIZE / new Set(all.map(estimatorKey)).size));
  const residuals = zeros(candidates[0]?.outputs.data.length ?? 0, candidates.length);
  candidates.forEach(({ outputs }, k) => {
    const column = residualsOf(target, outputs, rows.ratings);
    for (let at = 0; at < column.length; at++) residuals.data[at * candidates.length + k] = column[at];
  });
  return { candidates, residuals };
}

export function residualProductsOn({ candidates, residuals }: CandidatePool, rows: Int32Array): ResidualProducts {
  if (candidates.length === 0) return { rows, products: zeros(0, 0) };
  const { rows: count, cols: width } = candidates[0].outputs;
  const { data } = takeRows({ rows: count, cols: width * residuals.cols, data: residuals.data }, rows);
  return { rows, products: gram({ rows: rows.length * width, cols: residuals.cols, data }) };
}

/** The products over all the rows of several parts. */
export function pooled(parts: readonly ResidualProducts[]): ResidualProducts {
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
