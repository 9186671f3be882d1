/** Horn's parallel analysis: a component is kept while its eigenvalue exceeds what uncorrelated data would give. */
import { gram } from '../../numerics/kernels/dense.ts';
import { zeros } from '../../numerics/matrix.ts';
import type { Random } from '../../numerics/random.ts';
import { clamp, quantile, sorted } from '../../numerics/stats.ts';
import { principalComponents } from './components.ts';

export interface ParallelAnalysis {
  /** The leading components that exceed their thresholds. */
  factors: number;
  /** For each component, the 95th percentile of its eigenvalue in normal data of the same size with no factors. */
  thresholds: number[];
  simulations: number;
}

const PERCENTILE = 0.95;
/** With many indicators each simulation costs more, and the eigenvalues vary less from one to the next. */
const SIMULATIONS = { min: 20, max: 400, work: 4e6 };

/** A χ² variate: twice a gamma variate, by Marsaglia and Tsang's method. */
function chiSquare(degrees: number, random: Random): number {
  if (degrees === 1) return random.normal() ** 2;
  const d = degrees / 2 - 1 / 3;
  for (;;) {
    const z = random.normal();
    const v = (1 + z / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random.uniform()) < (z * z) / 2 + d * (1 - v + Math.log(v))) return 2 * d * v;
  }
}

/** Bartlett's decomposition draws the sums of products of independent normal columns, without drawing their rows. */
function randomCorrelations(rows: number, count: number, random: Random): number[][] {
  const triangle = zeros(Math.min(rows - 1, count), count);
  for (let i = 0; i < triangle.rows; i++) {
    triangle.data[i * count + i] = Math.sqrt(chiSquare(rows - 1 - i, random));
    for (let j = i + 1; j < count; j++) triangle.data[i * count + j] = random.normal();
  }
  const { data } = gram(triangle);
  const lengths = Array.from({ length: count }, (_, j) => Math.sqrt(data[j * count + j]));
  return lengths.map((a, j) => lengths.map((b, k) => data[j * count + k] / (a * b)));
}

/** `eigenvalues` are those of the correlation matrix of this many rows, largest first. */
export function parallelAnalysis(eigenvalues: readonly number[], rows: number, random: Random): ParallelAnalysis {
  const count = eigenvalues.length;
  const simulations = clamp(Math.round(SIMULATIONS.work / count ** 3), SIMULATIONS.min, SIMULATIONS.max);
  const simulated = Array.from({ length: simulations }, () =>
    principalComponents(randomCorrelations(rows, count, random)).map(({ value }) => value),
  );
  const thresholds = eigenvalues.map((_, k) => quantile(sorted(simulated.map((values) => values[k])), PERCENTILE));
  const firstBelow = eigenvalues.findIndex((value, k) => !(value > thresholds[k]));
  return { factors: firstBelow < 0 ? count : firstBelow, thresholds, simulations };
}
