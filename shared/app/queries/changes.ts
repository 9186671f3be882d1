import { changesBetween, type ScoreChange } from '../../domain/history/score-changes.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import { termScores } from './terms.ts';

/** Every score of a scored run that differs from the publication that the run replaced, or would have replaced. */
export async function runChanges(artifacts: Artifacts, ref: RunRef): Promise<ScoreChange[]> {
  const keys = runKeys(ref);
  const [manifest, replaced] = await Promise.all([artifacts.read(keys.manifest), artifacts.find(keys.replaced)]);
  const changes: ScoreChange[][] = [];
  for (const [i, term] of manifest.terms.entries()) {
    const run = (replaced ?? manifest.previous)[i];
    const earlier = run === null ? [] : await termScores(artifacts, { ...ref, run, term });
    changes.push(changesBetween(earlier, await termScores(artifacts, { ...ref, term })));
  }
  return changes.flat();
}
