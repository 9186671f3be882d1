import type { RunRef } from '../../domain/run/run.ts';
import type { Plan } from '../../learning/search/plan.ts';
import { runBatch } from '../../learning/search/run-batch.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';

/** A warm worker keeps the plan, and with it the folds that it has prepared. */
let warm: { folder: string; plan: Plan } | undefined;

export async function runTrials(artifacts: Artifacts, ref: RunRef, batch: number, deadline: number): Promise<void> {
  const keys = runKeys(ref);
  if (warm?.folder !== keys.folder) warm = { folder: keys.folder, plan: await artifacts.read(keys.plan) };
  await artifacts.write(keys.trials(batch), runBatch(warm.plan, batch, deadline));
}
