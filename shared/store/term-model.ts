import type { TermModel } from '../domain/history/current-model.ts';
import type { TermRef } from '../domain/run/run.ts';
import type { Artifacts } from './artifacts.ts';
import { runKeys, termFolder } from './keys.ts';
import { RESULT } from './schemas/term.ts';

/** What a term's pointer records of the model behind a run's scores. */
export async function readTermModel(artifacts: Artifacts, ref: TermRef): Promise<TermModel> {
  const { modelRun: run } = await artifacts.read(RESULT.at(termFolder(ref)));
  const keys = runKeys({ ...ref, run });
  const [{ basis, incumbent }, { validation }] = await Promise.all([
    artifacts.read(keys.manifest),
    artifacts.read(keys.selection),
  ]);
  return {
    run,
    through: basis?.terms.at(-1)?.term ?? null,
    isChallenger: incumbent !== null,
    isWorse: validation?.replaces === false,
  };
}
