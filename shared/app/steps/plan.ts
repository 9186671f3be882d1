import type { RunRef } from '../../domain/run/run.ts';
import { withHoldout } from '../../learning/search/holdout.ts';
import { batchNumbers, planSearch } from '../../learning/search/plan.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';

/** The numbers of the batches to run; none unless the run searches. */
export async function planTrials(artifacts: Artifacts, ref: RunRef): Promise<number[]> {
  const keys = runKeys(ref);
  const { source, programme, incumbent } = await artifacts.read(keys.manifest);
  if (source !== 'search') return [];
  const history = await artifacts.read(keys.history);
  const search = planSearch(history, programme);
  const plan = incumbent ? withHoldout(search, history, programme) : search;
  await artifacts.write(keys.plan, plan);
  return batchNumbers(plan);
}
