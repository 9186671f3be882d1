import type { RunRef } from '../../domain/run/run.ts';
import { planSearch } from '../../learning/search/plan.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';

/** The numbers of the batches to run; none unless the run searches. */
export async function planTrials(artifacts: Artifacts, ref: RunRef): Promise<number[]> {
  const keys = runKeys(ref);
  const { source, programme } = await artifacts.read(keys.manifest);
  if (source !== 'search') return [];
  const plan = planSearch(await artifacts.read(keys.history), programme);
  await artifacts.write(keys.plan, plan);
  return [...plan.batches.keys()];
}
