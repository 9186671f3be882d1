import pMap from 'p-map';
import type { Results } from '../../analysis/results/results.ts';
import type { RunSummary } from '../../analysis/results/summary.ts';
import { VERSION } from '../../domain/common/version.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms, ratedPart } from '../../domain/subsets.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import type { Setup } from '../../store/contents.ts';
import { FORMAT } from '../../store/format.ts';
import { runKeys } from '../../store/keys.ts';

/** Evaluations that one invocation scores and stores. */
export const CHUNK_SIZE = 1000;

export function chunkIndices({ chunks }: Setup): number[] {
  return Array.from({ length: chunks }, (_, i) => i);
}

export function summaryHeading({ programme, run }: RunRef) {
  return { format: FORMAT, version: VERSION, run, programme };
}

/** Gathers what the steps of a scored run left; with `revised` in the place of its stored history, if given. */
export async function loadResults(artifacts: Artifacts, ref: RunRef, revised?: Dataset): Promise<Results> {
  const keys = runKeys(ref);
  const [setup, history, analysis, choice] = await Promise.all([
    artifacts.read(keys.setup),
    revised ?? artifacts.read(keys.history),
    artifacts.read(keys.analysis),
    artifacts.read(keys.choice),
  ]);
  const [model, chunks] = await Promise.all([
    artifacts.read(runKeys({ ...ref, run: choice.modelRun }).model),
    pMap(chunkIndices(setup), (chunk) => artifacts.read(keys.scores(chunk)), { concurrency: 8 }),
  ]);
  const scores = chunks.flat();
  const scored = scores.filter(({ score }) => score !== null).length;
  const ownModel = choice.modelRun === ref.run;
  const summary: RunSummary = {
    ...summaryHeading(ref),
    status: choice.held ? 'held' : 'published',
    reason: choice.held ?? undefined,
    terms: setup.terms,
    startedAt: setup.startedAt,
    seed: setup.programme.seed,
    inputs: setup.inputs,
    source: ownModel ? setup.source : 'current-model',
    modelRun: ownModel ? undefined : choice.modelRun,
    counts: {
      evaluations: scores.length,
      scored,
      withheld: scores.length - scored,
      rated: scores.filter(({ rating }) => rating !== null).length,
    },
    columns: history.columns,
    notes: [...history.notes, ...setup.notes, ...choice.notes],
    agreement: history.agreement,
    winner: choice.winner,
    estimate: choice.estimate,
    validation: choice.validation,
    leaderboard: choice.leaderboard,
    ...analysis,
  };
  return {
    summary,
    programme: setup.programme,
    dataset: ofTerms(history, setup.terms),
    scores,
    model,
    outOfFold: choice.outOfFold,
    training: setup.source === 'fce' ? null : ratedPart(history),
  };
}

/** A run's run.json. One that ended before it was scored has little more than `status` and `reason`. */
export async function readSummary({ objects }: Artifacts, ref: RunRef): Promise<StoredSummary | undefined> {
  const bytes = await objects.get(runKeys(ref).summary);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

export function writeSummary({ objects }: Artifacts, summary: StoredSummary): Promise<void> {
  return objects.put(runKeys(summary).summary, `${JSON.stringify(summary, null, 2)}\n`);
}

export type StoredSummary = Pick<RunSummary, 'programme' | 'run' | 'status' | 'terms'> & Partial<RunSummary>;
