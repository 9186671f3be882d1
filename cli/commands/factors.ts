import { analyzeFile, type FileFactors } from '../../shared/app/queries/factors.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import type { FactorAnalysis } from '../../shared/learning/factors/analyze.ts';
import { CLASS_SIZES } from '../../shared/learning/factors/responses.ts';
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

function parallelText({ parallel, eigenvalues }: FileFactors): string {
  const shown = (values: number[]) => values.slice(0, parallel.factors + 1).map((value) => value.toFixed(2));
  return (
    `Parallel analysis finds ${counted(parallel.factors, 'factor')}: the eigenvalues ${shown(eigenvalues).join(', ')} ` +
    `stand against ${shown(parallel.thresholds).join(', ')} by chance.`
  );
}

function obliqueText({ indicators, oblique, iccPerIndicator }: FileFactors): string[] {
  const names = oblique.correlations.map((_, f) => `oblique ${f + 1}`);
  const pattern = table(
    ['indicator', ...names, ...(iccPerIndicator ? ['ICC(1)'] : [])],
    indicators.map((name, j) => [name, ...oblique.pattern[j], iccPerIndicator?.[j]]),
  );
  const correlations = table(
    ['correlation', ...names],
    oblique.correlations.map((row, f) => [names[f], ...row.map((value) => Number(value.toFixed(9)))]),
  );
  return names.length > 1 ? [`Pattern loadings, rotated by oblimin:\n${pattern}`, correlations] : [pattern];
}

function scalesText({ subscales, wholeScale }: FileFactors): string[] {
  const factors = subscales.length > 1 ? subscales : [];
  const scales = [
    { name: 'all', ...wholeScale },
    ...factors.map((scale, f) => ({ name: `oblique ${f + 1}`, ...scale })),
  ];
  const alphas = table(
    ['scale', 'indicators', 'alpha', 'reversed'],
    scales.map(({ name, indicators, alpha, reversed }) => [name, indicators.length, alpha, reversed.join(', ')]),
  );
  const reliabilities = scales.flatMap(({ name, classMean }) =>
    classMean ? [[name, classMean.icc, ...classMean.byResponses.map(({ reliability }) => reliability)]] : [],
  );
  return [
    `Cronbach's alpha, with reverse-keyed indicators turned:\n${alphas}`,
    reliabilities.length > 0
      ? `Reliability of a class's mean, by its responses:\n${table(['scale', 'ICC(1)', ...CLASS_SIZES.map(String)], reliabilities)}`
      : "The reliability of a class's mean needs a row for each student's response, and a teacher column.",
  ];
}

function straightLiningText({ straightLining }: FileFactors): string[] {
  if (!straightLining) return [];
  const { share, students } = straightLining;
  return [`${(100 * share).toFixed(1)}% of ${counted(students, 'student')} gave one answer throughout.`];
}

export async function factors(
  file: string,
  options: { config?: string; json?: boolean; factors?: number },
): Promise<void> {
  const programme = await loadProgramme(options.config);
  const analysis = await analyzeFile(readInput(file), programme, options.factors);
  if (options.json) return printJson(analysis);
  const papers = [overviewText(analysis), loadingsText(analysis), ...analysis.notes];
  const further = [parallelText, obliqueText, scalesText, straightLiningText].flatMap((text) => text(analysis));
  print([...papers, ...further].join('\n\n'));
}
