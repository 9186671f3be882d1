import pMap from 'p-map';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import { batchNumbers } from '../../learning/search/plan.ts';
import { selectModel } from '../../learning/selection/select.ts';
import { validateAcrossTerms } from '../../learning/selection/validate.ts';
import { directModel } from '../../learning/training/direct-model.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import type { Manifest, ModelSelection } from '../../store/schemas/run.ts';
import { chunkIndices, writeSelection } from './selection.ts';

const READS_AT_ONCE = 16;

async function withoutSearch(
  artifacts: Artifacts,
  ref: RunRef,
  { terms, programme }: Manifest,
): Promise<ModelSelection> {
  const keys = runKeys(ref);
  const model = directModel(ofTerms(await artifacts.read(keys.history), terms), programme);
  await artifacts.write(keys.model, model);
  return {
    modelRun: ref.run,
    held: null,
    leaderboard: [],
    winner: null,
    estimate: null,
    outOfFold: [],
    notes: model.notes,
  };
}

async function byModelOf(artifacts: Artifacts, found: RunRef): Promise<ModelSelection> {
  const { leaderboard, winner, estimate } = await artifacts.read(runKeys(found).selection);
  return { modelRun: found.run, held: null, leaderboard, winner, estimate, outOfFold: [], notes: [] };
}

async function bySearch(
  artifacts: Artifacts,
  ref: RunRef,
  { incumbent, programme }: Manifest,
): Promise<ModelSelection> {
  const keys = runKeys(ref);
  const [plan, history] = await Promise.all([artifacts.read(keys.plan), artifacts.read(keys.history)]);
  const results = await pMap(batchNumbers(plan), (batch) => artifacts.read(keys.trials(batch)), {
    concurrency: READS_AT_ONCE,
  });
  const { model, ...selection } = selectModel(plan, results, history);
  const current =
    incumbent && plan.holdout ? await artifacts.read(runKeys({ ...ref, run: incumbent.run }).model) : null;
  const validation = validateAcrossTerms(history, programme, plan, results, current) ?? undefined;
  await artifacts.write(keys.model, model);
  return { ...selection, modelRun: ref.run, validation, notes: [] };
}

function choose(artifacts: Artifacts, ref: RunRef, manifest: Manifest): Promise<ModelSelection> {
  if (manifest.source === 'search') return bySearch(artifacts, ref, manifest);
  if (manifest.source === 'current-model' && manifest.incumbent)
    return byModelOf(artifacts, { ...ref, run: manifest.incumbent.run });
  return withoutSearch(artifacts, ref, manifest);
}

/** Settles which model scores the run, and returns the numbers of the chunks to score. */
export async function select(artifacts: Artifacts, ref: RunRef): Promise<number[]> {
  const keys = runKeys(ref);
  const manifest = await artifacts.read(keys.manifest);
  await writeSelection(artifacts, ref, await choose(artifacts, ref, manifest));
  return chunkIndices(manifest);
}
