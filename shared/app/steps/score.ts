import { scoreDataset } from '../../analysis/scoring/score-dataset.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Model } from '../../learning/model/model.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys, termFolder } from '../../store/keys.ts';
import type { Manifest } from '../../store/schemas/run.ts';
import { EVALUATIONS, SCORES } from '../../store/schemas/term.ts';
import { writeScoreItems } from '../../store/score-items.ts';
import type { Store } from '../../store/store.ts';
import { readModel, termHeader } from '../queries/terms.ts';

interface LoadedRun {
  folder: string;
  jobs: Manifest['jobs'];
  isHeld: boolean;
  models: Map<string, Model>;
}

/** A warm worker reads a run's manifest and models once, however many chunks it scores. */
let warm: LoadedRun | undefined;

async function loadRun(artifacts: Artifacts, ref: RunRef): Promise<LoadedRun> {
  const { folder, manifest, selection } = runKeys(ref);
  if (warm?.folder === folder) return warm;
  const [{ jobs }, { held }] = await Promise.all([artifacts.read(manifest), artifacts.read(selection)]);
  warm = { folder, jobs, isHeld: held !== null, models: new Map() };
  return warm;
}

/** Stores one chunk's scores under the run's id, where no reader looks until the run is published. */
export async function scoreChunk({ artifacts, table }: Omit<Store, 'drops'>, ref: RunRef, job: number): Promise<void> {
  const { jobs, isHeld, models } = await loadRun(artifacts, ref);
  const { term, chunk, keeps } = jobs[job];
  const termRef = { ...ref, term };
  const { dataset, data, modelRun } = await termHeader(artifacts, termRef);
  const [model, evaluations, kept] = await Promise.all([
    models.get(modelRun) ?? readModel(artifacts, { ...ref, run: modelRun }),
    artifacts.read(EVALUATIONS.at(data, chunk)),
    keeps ? artifacts.read(runKeys(ref).kept(job)) : [],
  ]);
  models.set(modelRun, model);
  const fresh = scoreDataset(model, { ...dataset, evaluations: evaluations.filter((_, i) => !kept[i]) });
  let next = 0;
  const scores = evaluations.map((_, i) => kept[i] ?? fresh[next++]);
  await artifacts.write(SCORES.at(termFolder(termRef), chunk), scores);
  if (!isHeld) await writeScoreItems(table, termRef, evaluations, scores);
}
