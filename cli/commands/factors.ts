import { analyzeFile } from '../../shared/app/queries/factors.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import type { FactorAnalysis } from '../../shared/learning/factors/analyze.ts';
import { sum } from '../../shared/numerics/stats.ts';
import { loadProgramme, readInput } from '../files.ts';
import { print, printJson, table } from '../print.ts';

const pText = (p: number) => (p < 0.001 ? '< 0.001' : p.toFixed(3));

function overviewText({
  rows,
  indicators,
  kmo,
  bartlett,
  alpha,
  eigenvalues,
  factors,
  varianceShares,
}: FactorAnalysis) {
  const leading = eigenvalues.slice(0, factors + 2).map((value) => value.toFixed(2));
  return [
    `${counted(rows, 'row')}, ${counted(indicators.length, 'indicator')}`,
    kmo !== null && `KMO ${kmo.toFixed(3)}`,
    bartlett && `Bartlett χ² ${bartlett.chiSquare.toFixed(1)}, df ${bartlett.df}, p ${pText(bartlett.p)}`,
    alpha !== null && `Cronbach's alpha ${alpha.toFixed(3)}`,
    `Eigenvalues ${leading.join(', ')}${leading.length < eigenvalues.length ? ', …' : ''}`,
    `${counted(factors, 'factor')}, with ${(100 * sum(varianceShares)).toFixed(1)}% of the variance`,
  ]
    .filter(Boolean)
    .join('\n');
}

function loadingsText({ indicators, loadings, communalities, kmoPerIndicator, retained }: FactorAnalysis) {
  const kept = (name: string) => (retained.includes(name) ? 'yes' : 'no');
  return table(
    ['indicator', ...loadings[0].map((_, f) => `factor ${f + 1}`), 'communality', 'KMO', 'retained'],
    indicators.map((name, j) => [name, ...loadings[j], communalities[j], kmoPerIndicator?.[j], kept(name)]),
  );
}

export async function factors(file: string, options: { config?: string; json?: boolean }): Promise<void> {
  const programme = await loadProgramme(options.config);
  const analysis = await analyzeFile(readInput(file), programme);
  if (options.json) printJson(analysis);
  else print([overviewText(analysis), loadingsText(analysis), ...analysis.notes].join('\n\n'));
}
