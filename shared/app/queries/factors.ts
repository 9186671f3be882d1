import { Rejection } from '../../domain/common/rejection.ts';
import type { InputFile } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { readIndicators } from '../../intake/read/read-indicators.ts';
import { analyzeIndicators, type FactorAnalysis } from '../../learning/factors/analyze.ts';

/** The factor analysis of a file's rows, whether they are responses or evaluations. Nothing is stored. */
export async function analyzeFile(file: InputFile, programme: Programme): Promise<FactorAnalysis> {
  const analysis = analyzeIndicators(await readIndicators(file, programme), programme);
  if (analysis) return analysis;
  throw new Rejection([{ file: file.name, cause: 'factor analysis needs 3 rows and 2 indicators that vary' }]);
}
