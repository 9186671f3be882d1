import { Rejection } from '../../domain/common/rejection.ts';
import type { InputFile } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { readIndicators } from '../../intake/read/read-indicators.ts';
import { analyzeIndicators, correlate, type FactorAnalysis } from '../../learning/factors/analyze.ts';
import { type Psychometrics, psychometrics } from '../../learning/factors/psychometrics.ts';

export type FileFactors = FactorAnalysis & Psychometrics;

/**
 * The factor analysis of a file's rows, whether they are responses or evaluations. Nothing is stored. `factors` is how
 * many to rotate obliquely, if not as many as parallel analysis finds.
 */
export async function analyzeFile(file: InputFile, programme: Programme, factors?: number): Promise<FileFactors> {
  const { classes, ...indicators } = await readIndicators(file, programme);
  const data = correlate(indicators);
  if (!data)
    throw new Rejection([{ file: file.name, cause: 'factor analysis needs 3 rows and 2 indicators that vary' }]);
  if (factors && factors > data.indicators.length) {
    const cause = `${factors} factors need as many indicators that vary, and there are ${data.indicators.length}`;
    throw new Rejection([{ file: file.name, cause }]);
  }
  return { ...analyzeIndicators(data, programme), ...psychometrics(data, { classes, seed: programme.seed, factors }) };
}
