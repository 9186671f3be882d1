/** Everything that a run produced, gathered for reports and explanations. */
import pMap from 'p-map';
import type { Results } from '../../analysis/results/results.ts';
import type { RunSummary } from '../../analysis/results/summary.ts';
import { unique } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { rowKey } from '../../domain/history/differences.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunRef, TermRef } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import { ratedPart } from '../../domain/subsets.ts';
import type { Term } from '../../domain/term.ts';
import { stackTerms } from '../../intake/join/stack.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import type { ModelSelection } from '../../store/schemas/run.ts';
import { TRANSFERS_AT_ONCE } from '../../store/term-data.ts';
import { summaryHeading } from './summary.ts';
import { type Rows, readModel, termHeader, termRows } from './terms.ts';
import { loadTraining } from './training.ts';

/** Enough of a model's ratings to show what is usual for each indicator. */
const TRAINING_SAMPLE = 2000;

function stacked(terms: Rows[], programme: Programme): Rows {
  if (terms.length === 1) return terms[0];
  const dataset = stackTerms(
    terms.map((rows) => rows.dataset),
    programme,
  );
  const keyOf = (row: Pick<Score, 'term' | 'teacher' | 'section'>) => `${row.term}\n${rowKey(row)}`;
  const scores = new Map(terms.flatMap((rows) => rows.scores.map((score) => [keyOf(score), score])));
  return { dataset, scores: dataset.evaluations.flatMap((evaluation) => scores.get(keyOf(evaluation)) ?? []) };
}

/** While a search's own run lasts, it has all its ratings and predictions at hand. Later readers get those of `terms`. */
async function evidenceOf(artifacts: Artifacts, ref: RunRef, selection: ModelSelection, terms: Term[], whole: boolean) {
  const keys = runKeys(ref);
  const outOfFold = whole ? await artifacts.find(keys.outOfFold) : undefined;
  const history = outOfFold && (await artifacts.find(keys.history));
  if (outOfFold && history) return { outOfFold, training: ratedPart(history) };
  return {
    outOfFold: selection.outOfFold.filter(({ term }) => terms.includes(term)),
    training: await loadTraining(artifacts, ref, { enough: TRAINING_SAMPLE, first: terms }),
  };
}

function countsOf(scores: Score[]): RunSummary['counts'] {
  const scored = scores.filter(({ status }) => status === 'scored').length;
  const rated = scores.filter(({ rating }) => rating !== null).length;
  return { evaluations: scores.length, scored, withheld: scores.length - scored, rated };
}

async function gather(artifacts: Artifacts, { programme, run }: RunRef, only?: Term): Promise<Results> {
  const ref = { programme, run };
  const keys = runKeys(ref);
  const [manifest, analysis, own] = await Promise.all([
    artifacts.read(keys.manifest),
    artifacts.read(keys.analysis),
    artifacts.read(keys.selection),
  ]);
  const terms = only === undefined ? manifest.terms : [only];
  const { modelRun } = only === undefined ? own : await termHeader(artifacts, { ...ref, term: only });
  const found = { programme, run: modelRun };
  const isOwnModel = modelRun === run;
  const [model, selection, rows] = await Promise.all([
    readModel(artifacts, found),
    isOwnModel ? own : artifacts.read(runKeys(found).selection),
    pMap(terms, (term) => termRows(artifacts, { ...ref, term }), { concurrency: TRANSFERS_AT_ONCE }),
  ]);
  const { dataset, scores } = stacked(rows, manifest.programme);
  const evidence: { outOfFold: Results['outOfFold']; training: Dataset | null } =
    model.kind === 'learned'
      ? await evidenceOf(artifacts, found, selection, terms, isOwnModel && only === undefined)
      : { outOfFold: [], training: null };
  const summary: RunSummary = {
    ...summaryHeading(ref),
    status: own.held ? 'held' : 'published',
    reason: own.held ?? undefined,
    terms,
    startedAt: manifest.startedAt,
    seed: manifest.programme.seed,
    inputs: manifest.inputs,
    source: model.kind !== 'learned' ? model.kind : isOwnModel ? 'search' : 'current-model',
    modelRun: isOwnModel ? undefined : modelRun,
    counts: countsOf(scores),
    observed: scores.filter(({ method, status }) => method === 'observed' && status === 'scored').length,
    columns: dataset.columns,
    notes: unique([...dataset.notes, ...manifest.notes, ...selection.notes]),
    agreement: dataset.agreement,
    winner: selection.winner,
    estimate: selection.estimate,
    validation: selection.validation,
    leaderboard: selection.leaderboard,
    ...analysis,
  };
  return { summary, programme: manifest.programme, dataset, scores, model, ...evidence };
}

/** All of a scored run's terms. The model is the one that the run made, or else that of its latest term. */
export function loadResults(artifacts: Artifacts, ref: RunRef): Promise<Results> {
  return gather(artifacts, ref);
}

/** One term of a scored run, with that term's own model. */
export function termResults(artifacts: Artifacts, ref: TermRef): Promise<Results> {
  return gather(artifacts, ref, ref.term);
}
