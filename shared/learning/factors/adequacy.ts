import { chiSquareP } from '../../numerics/distributions.ts';
import { dot, sum } from '../../numerics/stats.ts';
import type { Component } from './components.ts';

const SMALLEST_EIGENVALUE = 1e-10;

export function isSingular(components: readonly Component[]): boolean {
  return components.some(({ value }) => value < SMALLEST_EIGENVALUE);
}

/** Kaiser, Meyer and Olkin: Σr² / (Σr² + Σq²) over pairs of indicators, where q is their partial correlation. */
export function samplingAdequacy(correlations: number[][], components: readonly Component[]) {
  // R⁻¹ = V Λ⁻¹ Vᵀ, so its entries are dot products of the rows of V Λ^(−1/2).
  const roots = correlations.map((_, j) =>
    Float64Array.from(components, ({ value, vector }) => vector[j] / Math.sqrt(value)),
  );
  const diagonal = roots.map((root) => dot(root, root));
  const plain = correlations.map((row) => dot(row, row) - 1);
  const partial = roots.map((root, j) =>
    sum(roots.map((other, k) => (k === j ? 0 : dot(root, other) ** 2 / (diagonal[j] * diagonal[k])))),
  );
  const share = (r: number, q: number) => (r > 0 ? r / (r + q) : 0);
  return { overall: share(sum(plain), sum(partial)), perIndicator: plain.map((r, j) => share(r, partial[j])) };
}

/** Bartlett's test of sphericity: χ² = −(n − 1 − (2p + 5) / 6) ln |R|. */
export function sphericity(components: readonly Component[], rows: number) {
  const count = components.length;
  const logDeterminant = sum(components.map(({ value }) => Math.log(value)));
  const chiSquare = Math.max(0, -(rows - 1 - (2 * count + 5) / 6) * logDeterminant);
  const df = (count * (count - 1)) / 2;
  return { chiSquare, df, p: chiSquareP(chiSquare, df) };
}

/** Cronbach's α = k / (k − 1) · (1 − Σ item variances / variance of the total); null when the total is constant. */
export function cronbachAlpha(correlations: number[][], deviations: number[]): number | null {
  const items = dot(deviations, deviations);
  const total = sum(correlations.map((row, j) => deviations[j] * dot(row, deviations)));
  return total > 1e-12 * items ? (deviations.length / (deviations.length - 1)) * (1 - items / total) : null;
}
