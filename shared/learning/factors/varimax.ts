/** Turns two factors in their plane to the angle that maximizes the varimax criterion (Kaiser, 1958). */
function rotatePair(a: Float64Array, b: Float64Array, tolerance: number): boolean {
  const count = a.length;
  let [sumU, sumV, squares, products] = [0, 0, 0, 0];
  for (let j = 0; j < count; j++) {
    const u = a[j] * a[j] - b[j] * b[j];
    const v = 2 * a[j] * b[j];
    sumU += u;
    sumV += v;
    squares += u * u - v * v;
    products += 2 * u * v;
  }
  const angle = Math.atan2(products - (2 * sumU * sumV) / count, squares - (sumU * sumU - sumV * sumV) / count) / 4;
  if (Math.abs(angle) < tolerance) return false;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (let j = 0; j < count; j++) {
    const turned = cos * a[j] + sin * b[j];
    b[j] = cos * b[j] - sin * a[j];
    a[j] = turned;
  }
  return true;
}

/** Rotation ends once no pair turns by `tolerance` radians, or after `sweeps` rounds over all pairs. */
export interface Convergence {
  tolerance: number;
  sweeps: number;
}

/** Kaiser-normalized varimax. Each factor holds a loading per indicator. */
export function varimax(factors: readonly Float64Array[], { tolerance, sweeps }: Convergence): Float64Array[] {
  const lengths = factors[0].map((_, j) => Math.hypot(...factors.map((factor) => factor[j])) || 1);
  const rotated = factors.map((factor) => factor.map((loading, j) => loading / lengths[j]));
  for (let sweep = 0, moved = true; moved && sweep < sweeps; sweep++) {
    moved = false;
    for (let f = 0; f < rotated.length; f++) {
      for (let g = f + 1; g < rotated.length; g++) moved = rotatePair(rotated[f], rotated[g], tolerance) || moved;
    }
  }
  return rotated.map((factor) => factor.map((loading, j) => loading * lengths[j]));
}
