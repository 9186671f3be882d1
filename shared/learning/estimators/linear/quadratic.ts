import { solve } from '../../../numerics/kernels/dense.ts';
import { type Matrix, range, rowOf, take, takeColumns, takeRows } from '../../../numerics/matrix.ts';
import { dot } from '../../../numerics/stats.ts';

/** A slope this close to 0 is rounding error. */
const FLAT = 1e-9;

/** The unknowns before `bounded` may not be negative. Those in the `active` set are held at 0. */
interface Problem {
  a: Matrix;
  b: Float64Array;
  bounded: number;
  active: Set<number>;
}

/** Solves A x = b for the unknowns outside the active set. */
function solveFree({ a, b, active }: Problem): Float64Array {
  const free = range(a.cols).filter((i) => !active.has(i));
  const solution = solve(takeColumns(takeRows(a, free), free), take(b, free));
  const x = new Float64Array(a.cols);
  for (const [k, i] of free.entries()) x[i] = solution[k];
  return x;
}

const negativesOf = ({ bounded }: Problem, x: Float64Array) => [...range(bounded).filter((i) => x[i] < 0)];

/** The active unknowns that would lower the objective by rising, the steepest first. */
function wantingToRise({ a, b, active }: Problem, x: Float64Array): number[] {
  return [...active]
    .map((i) => ({ i, slope: dot(rowOf(a, i), x) - b[i] }))
    .filter(({ slope }) => slope < -FLAT)
    .sort((one, other) => one.slope - other.slope)
    .map(({ i }) => i);
}

/** Moves a feasible `x` to the least point of the free unknowns, holding at 0 each one that would cross it on the way. */
function descend(problem: Problem, from: Float64Array): Float64Array {
  for (let x = from; ;) {
    const target = solveFree(problem);
    const [blocking] = negativesOf(problem, target)
      .map((i) => ({ i, step: x[i] / (x[i] - target[i]) }))
      .sort((one, other) => one.step - other.step);
    if (!blocking) return target;
    x = x.map((value, i) => value + blocking.step * (target[i] - value));
    problem.active.add(blocking.i);
  }
}

/** Lawson and Hanson's active-set method, which frees one unknown at a time and lowers the objective with each. */
function lawsonHanson(problem: Problem, start: Float64Array): Float64Array {
  const { bounded, active } = problem;
  let x = start;
  for (let negatives = negativesOf(problem, x); negatives.length > 0; negatives = negativesOf(problem, x)) {
    for (const i of negatives) active.add(i);
    x = solveFree(problem);
  }
  // Rounding can keep an unknown wavering around 0.
  for (let round = 0; round < 3 * bounded; round++) {
    const [entering] = wantingToRise(problem, x);
    if (entering === undefined) break;
    active.delete(entering);
    x = descend(problem, x);
  }
  return x;
}

/**
 * Minimizes ½ xᵀA x − bᵀx for a positive definite A, with the first `bounded` unknowns at or above 0.
 * This is block principal pivoting: all infeasible unknowns enter or leave the active set at once. That can stop
 * reducing their number, as with more inputs than rows, and Lawson and Hanson's method then takes over.
 */
export function minimizeQuadratic(a: Matrix, b: Float64Array, bounded: number): Float64Array {
  const problem = { a, b, bounded, active: new Set<number>() };
  for (let fewest = Number.POSITIVE_INFINITY; ;) {
    const x = solveFree(problem);
    const infeasible = [...negativesOf(problem, x), ...wantingToRise(problem, x)];
    if (infeasible.length === 0) return x;
    if (infeasible.length >= fewest) return lawsonHanson(problem, x);
    for (const i of infeasible) if (!problem.active.delete(i)) problem.active.add(i);
    fewest = infeasible.length;
  }
}
