import type { FactorAnalysis } from '../../learning/factors/analyze.ts';
import { argmax } from '../../numerics/stats.ts';

/** The indicators of each factor, strongest first. An indicator belongs to the factor on which it loads most. */
export function factorMembers({ loadings, factors }: FactorAnalysis): number[][] {
  const strongest = loadings.map((row) => argmax(row.map(Math.abs)));
  return Array.from({ length: factors }, (_, f) =>
    [...strongest.keys()]
      .filter((j) => strongest[j] === f)
      .sort((a, b) => Math.abs(loadings[b][f]) - Math.abs(loadings[a][f])),
  );
}
