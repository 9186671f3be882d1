import pMap from 'p-map';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import { fceModel } from '../../learning/fce/fce-model.ts';
import { selectModel } from '../../learning/selection/select.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import type { Choice, Setup } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';
import { chunkIndices } from '../queries/results.ts';

const READS_AT_ONCE = 16;

async function byFce(artifacts: Artifacts, ref: RunRef, { terms, programme }: Setup): Promise<Choice> {
  const keys = runKeys(ref);
  const model = fceModel(ofTerms(await artifacts.read(keys.history), terms), programme);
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

async function byModelOf(artifacts: Artifacts, found: RunRef): Promise<Choice> {
  const { leaderboard, winner, estimate } = await artifacts.read(runKeys(found).choice);
  return { modelRun: found.run, held: null, leaderboard, winner, estimate, outOfFold: [], notes: [] };
}

async function bySearch(artifacts: Artifacts, ref: RunRef, { close, incumbent, programme }: Setup): Promise<Choice> {
  const keys = runKeys(ref);
  const [plan, history] = await Promise.all([artifacts.read(keys.plan), artifacts.read(keys.history)]);
  const results = await pMap(plan.batches, (_, batch) => artifacts.read(keys.trials(batch)), {
    concurrency: READS_AT_ONCE,
  });
  const { model, ...selection } = selectModel(plan, results, history);
  const current = incumbent && { ...ref, run: incumbent.run };
  let validation: Choice['validation'];
  if (close) {
    const { validateAcrossTerms } = await import('../../learning/selection/validate.ts');
    const currentModel = current && (await artifacts.read(runKeys(current).model));
    validation = validateAcrossTerms(history, programme, plan, results, currentModel) ?? undefined;
  }
  if (current && validation?.replaces === false && !selection.held) {
    const note = `The current model stays: the new one did worse on the ratings of ${validation.term}.`;
    return { ...(await byModelOf(artifacts, current)), validation, notes: [note] };
  }
  await artifacts.write(keys.model, model);
  return { ...selection, modelRun: ref.run, validation, notes: [] };
}

function choose(artifacts: Artifacts, ref: RunRef, setup: Setup): Promise<Choice> {
  if (setup.source === 'search') return bySearch(artifacts, ref, setup);
  if (setup.incumbent) return byModelOf(artifacts, { ...ref, run: setup.incumbent.run });
  return byFce(artifacts, ref, setup);
}

/** Settles which model scores the run, and returns the numbers of the chunks to score. */
export async function select(artifacts: Artifacts, ref: RunRef): Promise<number[]> {
  const keys = runKeys(ref);
  const setup = await artifacts.read(keys.setup);
  await artifacts.write(keys.choice, await choose(artifacts, ref, setup));
  return chunkIndices(setup);
}
