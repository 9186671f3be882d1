import type { Dataset } from '../../domain/dataset.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Term } from '../../domain/term.ts';
import { stackTerms } from '../../intake/join/stack.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import { RATED } from '../../store/schemas/term.ts';

/**
 * The rated evaluations behind the model that a run made; null if there were none. Reading stops once there are
 * `enough`. It begins with the terms in `first`, and goes on from the latest.
 */
export async function loadTraining(
  artifacts: Artifacts,
  modelRun: RunRef,
  { enough = Infinity, first = [] }: { enough?: number; first?: readonly Term[] } = {},
): Promise<Dataset | null> {
  const { basis, programme } = await artifacts.read(runKeys(modelRun).manifest);
  const terms = basis?.terms ?? [];
  const loaded = new Map<Term, Dataset>();
  let rows = 0;
  for (const isFirst of [true, false]) {
    for (const { term, data } of terms.toReversed()) {
      if (first.includes(term) !== isFirst || (!isFirst && rows >= enough)) continue;
      const dataset = await artifacts.read(RATED.at(data));
      loaded.set(term, dataset);
      rows += dataset.evaluations.length;
    }
  }
  const datasets = terms.flatMap(({ term }) => loaded.get(term) ?? []).filter(({ evaluations }) => evaluations.length);
  return datasets.length > 1 ? stackTerms(datasets, programme) : (datasets[0] ?? null);
}
