import type { RunRef } from '../../domain/run/run.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import type { ModelSelection } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';

export function writeSelection(artifacts: Artifacts, ref: RunRef, selection: ModelSelection): Promise<void> {
  return artifacts.write(runKeys(ref).selection, selection);
}
