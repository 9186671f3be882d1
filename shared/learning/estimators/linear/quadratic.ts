import { solve } from '../../../numerics/kernels/dense.ts';
import type { Matrix } from '../../../numerics/matrix.ts';

/** Solves A x = b for the unknowns outside the `active` set of constraints, with those in it at 0. */
function solveFree(a: Matrix, b: Float64Array, active: Set<number>): Float64Array {
  const data = a.data.slice();
  // `solve` leaves an unknown with no curvature at 0.
  for (const i of active) data[i * a.cols + i] = 0;
  return solve({ ...a, data }, b);
}

/**
 * Minimizes ½ xᵀA x − bᵀx for a positive definite A, with the first `bounded` unknowns at or above 0.
 * This is block principal pivoting: all infeasible unknowns enter or leave the active set at once. When that stops
 * reducing their number, only the last one does, which cannot cycle.
 */
export function minimizeQuadratic(a: Matrix, b: Float64Array, bounded: number): Float64Array {
  const active = new Set<number>();
  let fewestInfeasible = Number.POSITIVE_INFINITY;
  for (let round = 0; ; round++) {
    const x = solveFree(a, b, active);
    const infeasible: number[] = [];
    for (let i = 0; i < bounded; i++) {
      let slope = -b[i];
      for (let j = 0; j < a.cols; j++) slope += a.data[i * a.cols + j] * x[j];
      if (active.has(i) ? slope < -1e-9 : x[i] < 0) infeasible.push(i);
    }
    // Rounding can keep an unknown wavering around 0.
    if (infeasible.length === 0 || round > 10 * bounded)
      return x.map((value, i) => (i < bounded ? Math.max(0, value) : value));
    for (const i of infeasible.length < fewestInfeasible ? infeasible : infeasible.slice(-1))
      if (!active.delete(i)) active.add(i);
    fewestInfeasible = Math.min(fewestInfeasible, infeasible.length);
  }
}
