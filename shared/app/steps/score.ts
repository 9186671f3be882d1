import { scoreDataset } from '../../analysis/scoring/score-dataset.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import type { Model } from '../../learning/model/model.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import { writeScores } from '../../store/score-items.ts';
import type { Store } from '../../store/store.ts';
import { CHUNK_SIZE } from '../queries/results.ts';

interface Job {
  folder: string;
  dataset: Dataset;
  model: Model;
  held: boolean;
}

/** A warm worker reads a run's evaluations once, however many chunks it scores. */
let warm: Job | undefined;

async function loadJob(artifacts: Artifacts, ref: RunRef): Promise<Job> {
  const keys = runKeys(ref);
  const [setup, history, choice] = await Promise.all([
    artifacts.read(keys.setup),
    artifacts.read(keys.history),
    artifacts.read(keys.choice),
  ]);
  const model = await artifacts.read(runKeys({ ...ref, run: choice.modelRun }).model);
  return { folder: keys.folder, dataset: ofTerms(history, setup.terms), model, held: choice.held !== null };
}

/** Stores one chunk's scores under the run's id, where no reader looks until the run is published. */
export async function scoreChunk(store: Omit<Store, 'drops'>, ref: RunRef, chunk: number): Promise<void> {
  const keys = runKeys(ref);
  if (warm?.folder !== keys.folder) warm = await loadJob(store.artifacts, ref);
  const { dataset, model, held } = warm;
  const evaluations = dataset.evaluations.slice(chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE);
  const scores = scoreDataset(model, { ...dataset, evaluations });
  await store.artifacts.write(keys.scores(chunk), scores);
  if (!held) await writeScores(store.table, ref, scores);
}
