/** Writes one format 1 run's results as this release stores them, beside what format 1 wrote. */
import type { Dataset } from '../../domain/dataset.ts';
import { byRowKey, rowKey } from '../../domain/history/differences.ts';
import type { RunRef, TermRef } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import { ofTerms, where } from '../../domain/subsets.ts';
import { upgradeModel, upgradeProgramme, upgradeScore } from '../../learning/model/upgrade.ts';
import { parseDropKey, runKeys, termFolder } from '../keys.ts';
import type { RunRecord } from '../run-records.ts';
import type { Manifest } from '../schemas/run.ts';
import { RESULT, SCORES } from '../schemas/term.ts';
import { writeScoreItems } from '../score-items.ts';
import type { Store } from '../store.ts';
import { inChunks, readChunks, writeTermData } from '../term-data.ts';
import { format1Keys, type Setup } from './format-1.ts';

export interface Format1Run {
  record: RunRecord;
  setup: Setup;
}

/** A run that failed may have stopped anywhere, so its scores are not carried over. */
const wasScoredWhole = ({ status, counts }: RunRecord) =>
  counts !== undefined && status !== 'failed' && status !== 'running';

async function writeScores(
  { artifacts, table }: Store,
  ref: TermRef,
  dataset: Dataset,
  scores: Score[],
  isHeld: boolean,
) {
  const byRow = byRowKey(scores);
  for (const [chunk, evaluations] of inChunks(dataset.evaluations).entries()) {
    const own = evaluations.flatMap((evaluation) => byRow.get(rowKey(evaluation)) ?? []).map(upgradeScore);
    await artifacts.write(SCORES.at(termFolder(ref), chunk), own);
    if (!isHeld) await writeScoreItems(table, ref, evaluations, own);
  }
}

/** Stores the run's evaluations and scores term by term, and returns each term's evaluations. */
export async function convertTerms(
  store: Store,
  { record, setup }: Format1Run,
  history: Dataset,
  isPublished: boolean,
) {
  const { artifacts } = store;
  const keys = format1Keys(record);
  const choice = isPublished || wasScoredWhole(record) ? await artifacts.read(keys.choice) : undefined;
  const scores = choice && (await readChunks(setup.chunks, (chunk) => artifacts.read(keys.scores(chunk))));
  const byTerm = Map.groupBy(scores ?? [], ({ term }) => term);
  const datasets = new Map<string, Dataset>();
  for (const term of setup.terms) {
    const ref = { programme: record.programme, run: record.run, term };
    const [data, own] = [termFolder(ref), byTerm.get(term) ?? []];
    // An erasure that was interrupted has removed a teacher's scores, but not yet their evaluations.
    const scored = byRowKey(own);
    const dataset = where(ofTerms(history, [term]), (evaluation) => !choice || scored.has(rowKey(evaluation)));
    datasets.set(term, dataset);
    await writeTermData(artifacts, data, dataset);
    if (!choice) continue;
    await writeScores(store, ref, dataset, own, choice.held !== null);
    await artifacts.write(RESULT.at(data), { data, scoredIn: ref.run, modelRun: choice.modelRun });
  }
  return { datasets, choice };
}

type Decided = Pick<Manifest, 'sequence' | 'basis' | 'previous'>;

/** Stores the run's manifest, receipts, selection and model. */
export async function convertRun({ artifacts }: Store, ref: RunRef, setup: Setup, decided: Decided): Promise<void> {
  const [from, to] = [format1Keys(ref), runKeys(ref)];
  const { startedAt, terms, inputs, notes, source, close } = setup;
  await artifacts.write(to.manifest, {
    ...{ startedAt, terms, inputs, notes, source, close, ...decided },
    ...{ programme: upgradeProgramme(setup.programme), retrain: false, incumbent: null },
    ...{ pages: close ? terms : [], jobs: [], unchanged: [] },
  });
  const receipts = setup.receipts.flatMap(({ drop, version, text }) => {
    const place = parseDropKey(drop);
    return place ? { folder: place.term, name: place.file, version, text } : [];
  });
  await artifacts.write(to.receipts, receipts);
  const [choice, model] = await Promise.all([artifacts.find(from.choice), artifacts.find(from.model)]);
  const outOfFold = choice?.outOfFold.filter(({ term }) => terms.includes(term)) ?? [];
  if (choice) await artifacts.write(to.selection, { ...choice, outOfFold });
  if (model) await artifacts.write(to.model, upgradeModel(model, setup.programme));
}
