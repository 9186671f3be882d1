/** Stores what a planned run needs, and adds its decision to the programme's state. */
import { isDeepStrictEqual } from 'node:util';
import { unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import { byRowKey, differences, rowKey } from '../../domain/history/differences.ts';
import { ROSTERS, type RunDecision, type TermUpdate } from '../../domain/history/log.ts';
import { isRated } from '../../domain/subsets.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { readTermComments, writeTermComments } from '../../store/comments/term-comments.ts';
import { dropName, runKeys, termFolder } from '../../store/keys.ts';
import { appendToLog, emptyPointer, findTerm, sortTerms } from '../../store/programme-state.ts';
import type { Basis, Manifest } from '../../store/schemas/run.ts';
import { RATED, RESULT } from '../../store/schemas/term.ts';
import { inChunks, readTermData, writeTermData } from '../../store/term-data.ts';
import { termHeader, termScores } from '../queries/terms.ts';
import type { Context } from './context.ts';
import { type Draft, isNewContent, withFiles } from './drafts.ts';
import type { Placement } from './file-versions.ts';
import type { RunPlan } from './plan-run.ts';
import type { ScoringPlan } from './scoring-plan.ts';
import { endedWaits, signatureOf } from './waits.ts';

/** The latest entry shares the programme's item of 400 KB with its terms. */
const MAX_ENTRY_BYTES = 200_000;

/** The folder of a term's evaluations after the run: its own if they are new, else the one that already has them. */
function dataFolder({ request }: Context, plan: RunPlan, draft: Draft): string | null {
  const stored = draft.current?.data ?? null;
  if (!plan.scored.includes(draft)) return stored;
  const notes = (dataset: Draft['before']) => [dataset?.notes, dataset?.columns];
  const isSame = !plan.changed.has(draft) && isDeepStrictEqual(notes(draft.before), notes(draft.dataset));
  return isSame ? stored : termFolder({ ...request, term: draft.term });
}

function decisionOf(context: Context, plan: RunPlan): RunDecision {
  const { request, annotation } = context;
  const fileIds = (placements: Placement[]) => ({
    added: placements.map(({ file }) => file.id),
    removed: unique(placements.flatMap(({ replaces }) => replaces?.file.id ?? [])),
  });
  const concerned = plan.drafts.filter((draft) => draft.placements.length > 0 || plan.scored.includes(draft));
  const updates = concerned.map((draft): TermUpdate => {
    const { term, programme, placements, pointer } = draft;
    const scored = plan.scored.includes(draft);
    // Trying again to publish what an earlier run did not is no decision of its own.
    const isRetry = draft.current?.data !== draft.published?.data;
    const hasNewModel = scored && !isRetry && plan.scoring?.models.get(term) !== pointer?.model?.run;
    const hasNewFile = (plan.changed.size === 0 || !draft.before) && placements.some(isNewContent);
    const changed = plan.changed.has(draft) || hasNewModel || hasNewFile;
    const [data, ratings] = [dataFolder(context, plan, draft), plan.ratings.get(term) ?? 'same'];
    return { term, ...fileIds(placements), programme, data, changed, scored, ratings };
  });
  if (plan.rosters.length > 0) {
    const changed = plan.rosters.some(isNewContent);
    const rest = { programme: context.programme, data: null, changed, scored: false, ratings: 'same' } as const;
    updates.push({ term: ROSTERS, ...fileIds(plan.rosters), ...rest });
  }
  const placements = [...plan.rosters, ...plan.drafts.flatMap((draft) => draft.placements)];
  const files = plan.arrivals.map(({ file }) => file);
  const replaced = placements.flatMap(({ replaces }) => replaces?.file.id ?? []);
  const action = request.close ? 'close' : request.excludes ? 'exclude' : files.length > 0 ? 'accept' : 'retrain';
  const ends = endedWaits(context, files, replaced);
  return { action, run: request.run, files, exclusions: annotation.exclusions, updates, ends };
}

/** For each of a term's rows, the published score that it keeps because neither it nor the model has changed. */
async function keptScores({ store: { artifacts }, request }: Context, draft: Draft, run: string) {
  const { term, dataset, before } = draft;
  const ref = { ...request, run, term };
  const { data } = await termHeader(artifacts, ref);
  const earlier =
    data === draft.current?.data ? before : await readTermData(artifacts, data, { held: before?.evaluations });
  const scores = byRowKey(await termScores(artifacts, ref));
  for (const evaluation of differences(earlier, dataset).changed) scores.delete(rowKey(evaluation));
  return inChunks(dataset.evaluations).map((rows) => rows.map((row) => scores.get(rowKey(row)) ?? null));
}

/** An evaluation that is withheld or excluded shows no comments either. */
async function storeComments({ store: { artifacts } }: Context, { joined, current, dataset }: Draft, folder: string) {
  const comments = joined?.comments ?? (current?.data ? await readTermComments(artifacts, current.data) : []);
  if (comments.length === 0) return;
  const withheld = byRowKey(dataset.evaluations.filter((evaluation) => evaluation.withheld));
  await writeTermComments(
    artifacts,
    folder,
    comments.filter((comment) => !withheld.has(rowKey(comment))),
  );
}

/** Stores each term's new evaluations and says where its results will lie. Returns the chunks that need scoring. */
async function storeTerms(context: Context, plan: RunPlan, { models }: ScoringPlan): Promise<Manifest['jobs']> {
  const { store, request } = context;
  const { artifacts } = store;
  const jobs: Manifest['jobs'] = [];
  for (const draft of plan.scored) {
    const { term, dataset, pointer } = draft;
    const folder = termFolder({ ...request, term });
    const [data, modelRun] = [dataFolder(context, plan, draft) ?? folder, models.get(term) ?? request.run];
    if (data === folder)
      await Promise.all([writeTermData(artifacts, folder, dataset), storeComments(context, draft, folder)]);
    const sameModelIn = pointer?.model?.run === modelRun ? pointer.run : null;
    if (sameModelIn && data === draft.published?.data) {
      const { scoredIn } = await termHeader(artifacts, { ...request, run: sameModelIn, term });
      await artifacts.write(RESULT.at(folder), { data, scoredIn, modelRun });
      continue;
    }
    await artifacts.write(RESULT.at(folder), { data, scoredIn: request.run, modelRun });
    const kept = sameModelIn ? await keptScores(context, draft, sameModelIn) : null;
    for (const chunk of inChunks(dataset.evaluations).keys()) {
      if (kept) await artifacts.write(runKeys(request).kept(jobs.length), kept[chunk]);
      jobs.push({ term, chunk, keeps: kept !== null });
    }
  }
  return jobs;
}

async function storeBasis(context: Context, plan: RunPlan, { newModel, source }: ScoringPlan): Promise<Basis | null> {
  if (!newModel) return null;
  for (const { folder, dataset, isNew } of newModel.others) {
    if (isNew) await context.store.artifacts.write(RATED.at(folder), dataset);
  }
  const own = plan.scored
    .filter(({ dataset }) => source === 'search' && dataset.evaluations.some(isRated))
    .map((draft) => ({
      term: draft.term,
      version: context.state.sequence,
      data: dataFolder(context, plan, draft) ?? '',
    }));
  const others = newModel.others.map(({ version: { term, sequence }, folder }) => ({
    term,
    version: sequence,
    data: folder,
  }));
  const all = [...others, ...own];
  const order = inTimeOrder(
    all.map(({ term }) => term),
    await context.programmes.get(context.programme),
  );
  return { options: newModel.options, terms: order.flatMap((name) => all.filter(({ term }) => term === name)) };
}

async function storeScoring(context: Context, plan: RunPlan, scoring: ScoringPlan, startedAt: string): Promise<void> {
  const { store, request, state, reader } = context;
  const { source, incumbent, programme, history } = scoring;
  const terms = plan.scored.map(({ term }) => term);
  const inFiles = [...plan.repeated, ...plan.drafts.flatMap(({ placements }) => placements)].map(({ term }) => term);
  const unchanged = state.terms.flatMap(({ term, run, state: is }) =>
    run && is === 'open' && inFiles.includes(term) && !terms.includes(term) ? { term, run } : [],
  );
  const files = new Map(plan.scored.flatMap((draft) => draft.files.map((file) => [file.id, file])));
  const left = `Unchanged, and left as published: ${counted(unchanged.length, 'other term')} of these files.`;
  const isStray = terms.includes(UNDATED) && !findTerm(state, UNDATED) && state.terms.length > 0;
  const stray = `The files name no term, so they open the term "${UNDATED}". If that is wrong, roll back and give --term.`;
  const keys = runKeys(request);
  await store.artifacts.write(keys.history, history);
  await store.artifacts.write(keys.manifest, {
    ...{ startedAt, terms, source, incumbent, programme, unchanged },
    sequence: state.sequence,
    close: request.close && { ...request.close, term: terms[0] },
    retrain: Boolean(request.retrain),
    pages: plan.scored.filter(({ pointer }) => request.close || pointer?.state === 'closed').map(({ term }) => term),
    inputs: [...files.values()].map((file) => ({ file: dropName(file), sha256: file.sha256 })),
    notes: [...reader.notes, ...scoring.notes, ...(unchanged.length > 0 ? [left] : []), ...(isStray ? [stray] : [])],
    previous: plan.scored.map(({ pointer }) => pointer?.run ?? null),
    jobs: await storeTerms(context, plan, scoring),
    basis: await storeBasis(context, plan, scoring),
  });
}

/** Everything is written under the run's id first, where nothing counts until the changed state is stored. */
export async function storeRun(context: Context, plan: RunPlan, startedAt: string): Promise<void> {
  const { state, request, history, programme, reader } = context;
  const decision = decisionOf(context, plan);
  if (JSON.stringify(decision).length > MAX_ENTRY_BYTES) {
    throw new Rejection('These files hold too many terms between them for one run. Send fewer at a time.');
  }
  const signature = signatureOf(context);
  if (programme !== history.programme)
    appendToLog(state, { action: 'programme', run: request.run, programme }, signature);
  if (decision.updates.length > 0) appendToLog(state, decision, signature);
  await reader.keepFiles();
  await Promise.all([context.programmes.save(), reader.save(plan.repeated)]);
  await context.store.artifacts.write(runKeys(request).receipts, plan.receipts);
  if (plan.scoring) await storeScoring(context, plan, plan.scoring, startedAt);

  for (const { term } of plan.drafts) if (!findTerm(state, term)) state.terms.push(emptyPointer(term));
  sortTerms(state, await context.programmes.get(programme));
  state.rosters = withFiles(state.rosters, plan.rosters);
  state.config = programme;
  const closing = request.close && findTerm(state, request.close.term);
  if (closing) closing.state = 'closing';
}
