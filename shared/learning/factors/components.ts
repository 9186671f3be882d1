import { EigenvalueDecomposition } from 'ml-matrix';
import { dot, sum } from '../../numerics/stats.ts';
import { type Convergence, varimax } from './varimax.ts';

/** An eigenvalue of the correlation matrix with its unit eigenvector. */
export interface Component {
  value: number;
  vector: Float64Array;
}

/** Largest first. */
export function principalComponents(correlations: number[][]): Component[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(correlations, { assumeSymmetric: true });
  return realEigenvalues
    .map((value, f) => ({ value: Math.max(0, value), vector: new Float64Array(eigenvectorMatrix.getColumn(f)) }))
    .sort((a, b) => b.value - a.value);
}

/** Kaiser's rule: those with an eigenvalue above 1, and always the first. */
export function leadingComponents(components: readonly Component[]): Component[] {
  return components.filter(({ value }, f) => f === 0 || value > 1 + 1e-12);
}

/** Each component's loadings. */
export function unrotatedFactors(leading: readonly Component[]): Float64Array[] {
  return leading.map(({ value, vector }) => vector.map((entry) => entry * Math.sqrt(value)));
}

/** Each factor's varimax loadings. Factors are ordered by variance and signed so that their loadings sum above zero. */
export function rotatedFactors(leading: readonly Component[], convergence: Convergence): Float64Array[] {
  return varimax(unrotatedFactors(leading), convergence)
    .map((factor) => (sum(factor) < 0 ? factor.map((loading) => -loading) : factor))
    .sort((a, b) => dot(b, b) - dot(a, a));
}

/** Regression weights R⁻¹λ on the standardized indicators. λ lies in the span of `leading`, so R may be singular. */
export function scoreWeights(factor: Float64Array, leading: readonly Component[]): Float64Array {
  const weights = new Float64Array(factor.length);
  for (const { value, vector } of leading) {
    const share = dot(vector, factor) / value;
    for (let j = 0; j < weights.length; j++) weights[j] += share * vector[j];
  }
  return weights;
}

/** One row of loadings per indicator. */
export function loadingsByIndicator(factors: readonly Float64Array[]): number[][] {
  return Array.from(factors[0], (_, j) => factors.map((factor) => factor[j]));
}

/** The retention rule: a high loading on some factor, and a high communality. */
export function loadsWell(loadings: readonly number[], rule: { loading: number; communality: number }): boolean {
  return loadings.some((loading) => Math.abs(loading) > rule.loading) && dot(loadings, loadings) > rule.communality;
}
