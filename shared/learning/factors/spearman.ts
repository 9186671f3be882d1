import { tTestP } from '../../numerics/distributions.ts';
import { clamp } from '../../numerics/stats.ts';
import { completePairs, pearson, ranks } from './correlation.ts';

/** Spearman's ρ over the complete pairs, with the two-sided p-value of t = ρ √((n − 2) / (1 − ρ²)). */
export function spearman(a: Float64Array, b: Float64Array): { rho: number; p: number; rows: number } | null {
  const [first, second] = completePairs(a, b);
  const rows = first.length;
  const rho = clamp(pearson(ranks(first), ranks(second)), -1, 1);
  if (rows < 3 || Number.isNaN(rho)) return null;
  return { rho, p: Math.abs(rho) === 1 ? 0 : tTestP(rho * Math.sqrt((rows - 2) / (1 - rho * rho)), rows - 2), rows };
}
