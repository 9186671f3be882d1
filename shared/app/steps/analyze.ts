import { measureDrift } from '../../analysis/drift/drift.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import { analyzeDataset } from '../../learning/factors/analyze.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import type { Analysis } from '../../store/schemas/run.ts';

export async function analyze(artifacts: Artifacts, ref: RunRef): Promise<Analysis> {
  const keys = runKeys(ref);
  const [{ terms, programme }, history] = await Promise.all([
    artifacts.read(keys.manifest),
    artifacts.read(keys.history),
  ]);
  const analysis = {
    factors: analyzeDataset(ofTerms(history, terms), programme),
    drift: measureDrift(history, terms[terms.length - 1]),
  };
  await artifacts.write(keys.analysis, analysis);
  return analysis;
}
