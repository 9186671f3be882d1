import type { RunRef } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import type { Manifest, ModelSelection } from '../../store/schemas/run.ts';

/** Predictions for earlier terms serve only this run's report. Keeping them would store each term again with every run. */
export async function writeSelection(artifacts: Artifacts, ref: RunRef, selection: ModelSelection): Promise<void> {
  const keys = runKeys(ref);
  const { terms } = await artifacts.read(keys.manifest);
  const outOfFold = selection.outOfFold.filter(({ term }) => terms.includes(term));
  if (selection.outOfFold.length > 0) await artifacts.write(keys.outOfFold, selection.outOfFold);
  await artifacts.write(keys.selection, { ...selection, outOfFold });
}

/** The numbers of a run's scoring jobs. */
export function chunkIndices({ jobs }: Manifest): number[] {
  return [...jobs.keys()];
}
