import { solve } from '../../../numerics/kernels/dense.ts';
import type { Matrix } from '../../../numerics/matrix.ts';

/** Solves A x = b for the unknowns that are not `held`, with the held ones at 0. */
function solveFree(a: Matrix, b: Float64Array, held: Set<number>): Float64Array {
  const data = a.data.slice();
  // `solve` leaves an unknown with no curvature at 0.
  for (const i of held) data[i * a.cols + i] = 0;
  return solve({ ...a, data }, b);
}

/**
 * Minimizes ½ xᵀA x − bᵀx for a positive definite A, with the first `bounded` unknowns at or above 0.
 * This is block principal pivoting: every unknown on the wrong side changes side at once, or only the last of them
 * when that stops helping, which cannot cycle.
 */
export function minimizeQuadratic(a: Matrix, b: Float64Array, bounded: number): Float64Array {
  const held = new Set<number>();
  let fewestWrong = Number.POSITIVE_INFINITY;
  for (let round = 0; ; round++) {
    const x = solveFree(a, b, held);
    const wrong: number[] = [];
    for (let i = 0; i < bounded; i++) {
      let slope = -b[i];
      for (let j = 0; j < a.cols; j++) slope += a.data[i * a.cols + j] * x[j];
      if (held.has(i) ? slope < -1e-9 : x[i] < 0) wrong.push(i);
    }
    // Rounding can keep an unknown wavering around 0.
    if (wrong.length === 0 || round > 10 * bounded)
      return x.map((value, i) => (i < bounded ? Math.max(0, value) : value));
    for (const i of wrong.length < fewestWrong ? wrong : wrong.slice(-1)) if (!held.delete(i)) held.add(i);
    fewestWrong = Math.min(fewestWrong, wrong.length);
  }
}
