/** Settles how the terms that a run scores are scored, and gathers the data for it. */
import { counted } from '../../domain/common/counts.ts';
import { nameKey, quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { RatingsChange } from '../../domain/history/log.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import type { RunOptions } from '../../domain/run/run.ts';
import { isRated, ofTerms, where, withIndicatorsOf } from '../../domain/subsets.ts';
import { inTimeOrder, type Term } from '../../domain/term.ts';
import { stackTerms } from '../../intake/join/stack.ts';
import { checkDataset, whyNoSearch } from '../../learning/search/checks.ts';
import { directModel } from '../../learning/training/direct-model.ts';
import { sum } from '../../numerics/stats.ts';
import type { Manifest } from '../../store/schemas/run.ts';
import { type Context, fixedScalesFor, otherVersions } from './context.ts';
import type { Draft } from './drafts.ts';
import { ModelChoice, withOptions } from './model-choice.ts';
import { loadRatings, loadReference, type OtherRatings, type OtherTerm } from './other-terms.ts';
import { withinLimit } from './sample.ts';

export interface ScoringPlan extends Pick<Manifest, 'source' | 'incumbent' | 'programme' | 'notes'> {
  /** The run that stores each term's model. */
  models: Map<Term, string>;
  /** The run's terms, with what it takes from others. */
  history: Dataset;
  /** Set if the run makes a model. */
  newModel?: { options?: RunOptions; others: OtherRatings[] };
}

/** The other published terms, nearest first: those before the last of `terms`, and those after it. */
async function neighbours(context: Context, terms: Term[]) {
  const others = otherVersions(context, terms);
  const order = inTimeOrder(
    [...terms, ...others.map(({ term }) => term)],
    await context.programmes.get(context.programme),
  );
  const last = Math.max(...terms.map((term) => order.indexOf(term)));
  const isEarlier = ({ term }: { term: Term }) => order.indexOf(term) < last;
  return { earlier: others.filter(isEarlier).reverse(), later: others.filter((other) => !isEarlier(other)) };
}

async function rulesFor(context: Context, terms: Term[], id: string): Promise<Programme> {
  return { ...(await context.programmes.get(id)), fixedScales: await fixedScalesFor(context, terms, id) };
}

/** A term's dataset with the scales and grades that it has among the other terms. */
function settled(dataset: Dataset, all: Dataset): Dataset {
  const names = ({ indicators }: Dataset) => indicators.map(({ name }) => name);
  const positions = matchQuestions(names(dataset), names(all));
  const indicators = dataset.indicators.map((own, j) => ({
    ...own,
    scale: (all.indicators[positions[j]] ?? own).scale,
  }));
  if (!dataset.rating || !all.rating || dataset.ratedBy !== all.ratedBy) return { ...dataset, indicators };
  if (all.rating.kind === 'number') return { ...dataset, indicators, rating: all.rating };
  const grades = new Map(all.rating.grades.map((grade) => [nameKey(grade), grade]));
  const evaluations = dataset.evaluations.map((evaluation) => {
    const rating = evaluation.rating === null ? undefined : grades.get(nameKey(String(evaluation.rating)));
    return rating === undefined || rating === evaluation.rating ? evaluation : { ...evaluation, rating };
  });
  return { ...dataset, indicators, rating: all.rating, evaluations };
}

/**
 * Checks newly joined terms against each other and their nearest neighbours, and gives them common scales.
 * Returns the sample of earlier terms that they were compared with.
 */
export async function settleTerms(context: Context, drafts: Draft[]): Promise<OtherTerm[]> {
  const underRules = drafts.filter(({ programme }) => programme === context.programme);
  if (underRules.length === 0) return [];
  const terms = drafts.map(({ term }) => term);
  const { earlier, later } = await neighbours(context, terms);
  const reference = (await loadReference(context, earlier.length > 0 ? earlier : later.slice(0, 1))).reverse();
  const joined = underRules.filter((draft) => draft.joined);
  if (joined.length > 0 && reference.length + underRules.length > 1) {
    const whole = underRules.map(({ dataset }) => dataset);
    const sample = withinLimit(whole);
    const datasets = [...reference.map(({ dataset }) => dataset), ...sample];
    const all = stackTerms(datasets, await rulesFor(context, terms, context.programme));
    // A sample's scales need not hold every value, so terms of that size are checked and keep their own.
    if (sample === whole) for (const draft of joined) draft.dataset = settled(draft.dataset, all);
  }
  return earlier.length > 0 ? reference : [];
}

/** One dataset for each other term: its ratings, with the unrated rows of its sample for the drift test. */
function otherDatasets(reference: OtherTerm[], ratings: OtherRatings[]): Dataset[] {
  const rated = new Map(ratings.map(({ version, sample }) => [version.term, sample]));
  const unrated = reference.flatMap(({ version, dataset }) => {
    const rows = where(dataset, (evaluation) => !isRated(evaluation));
    const own = rated.get(version.term);
    if (own) rated.set(version.term, { ...own, evaluations: [...own.evaluations, ...rows.evaluations] });
    return own || rows.evaluations.length === 0 ? [] : rows;
  });
  return [...[...rated.values()].reverse(), ...unrated];
}

/** A term without ratings, and with none before it, learns from those after it. */
async function ratingsToLearn(context: Context, drafts: Draft[]): Promise<OtherRatings[]> {
  const { earlier, later } = await neighbours(
    context,
    drafts.map(({ term }) => term),
  );
  const ratings = await loadRatings(context, earlier);
  if (ratings.length > 0 || drafts.some(({ dataset }) => dataset.evaluations.some(isRated))) return ratings;
  return loadRatings(context, later.reverse());
}

/** Each term's model: its own, else the current one, else a new one. If one term needs a new one, the rest share it. */
async function assignModels({ request }: Context, choice: ModelChoice, drafts: Draft[]) {
  const models = new Map<Term, string>();
  for (const draft of drafts) {
    const own = await choice.own(draft);
    if (own) models.set(draft.term, own);
  }
  const without = drafts.filter(({ term }) => !models.has(term));
  const current = without.length > 0 ? await choice.current() : undefined;
  let run = current?.model.run ?? request.run;
  for (const draft of without) if (run !== request.run && !(await choice.canBorrow(draft, run))) run = request.run;
  for (const { term } of without) models.set(term, run);
  return { models, current, needNew: run === request.run ? without : [] };
}

function notesOn(drafts: Draft[], needNew: Draft[], sample: Dataset[]): string[] {
  const size = (datasets: Dataset[]) => sum(datasets.map(({ evaluations }) => evaluations.length));
  const all = size(drafts.map(({ dataset }) => dataset));
  const sampled = `All ${counted(all, 'evaluation')} are scored. The factor analysis and any new model use an even sample of them.`;
  return drafts
    .filter((draft) => draft.pointer?.wasClosed && draft.placements.length > 0 && !needNew.includes(draft))
    .map(({ term }) => `${term} has been closed, so it keeps its model and its programme file. --retrain renews both.`)
    .concat(size(sample) < all ? sampled : []);
}

/** One model scores all of `terms`, so it does without the indicators that any of them lacks. */
function unusedIndicators(all: Dataset, history: Dataset, terms: Term[]): string[] {
  // A survey may consist of the overall question alone.
  const hasAny = ofTerms(all, terms).evaluations.some(({ values }) => values.some((value) => value !== null));
  if (hasAny && history.indicators.length === 0)
    throw new Rejection(`${terms.join(', ')} have no indicator in common.`);
  const unused = all.indicators.filter((indicator) => !history.indicators.includes(indicator)).map(({ name }) => name);
  return unused.length > 0 ? [`Not used, since a term of this run has no values for them: ${quoted(unused, 40)}.`] : [];
}

export async function planScoring(
  context: Context,
  drafts: Draft[],
  { reference, changes }: { reference: OtherTerm[]; changes: Map<Term, RatingsChange> },
): Promise<ScoringPlan> {
  const choice = new ModelChoice(context, changes);
  const { models, current, needNew } = await assignModels(context, choice, drafts);
  const isNew = needNew.length > 0;
  const [terms, own] = [drafts.map(({ term }) => term), withinLimit(drafts.map(({ dataset }) => dataset))];
  const last = needNew.at(-1) ?? drafts[drafts.length - 1];
  const options = isNew ? await choice.optionsFor(needNew) : context.request.options;
  const rules = withOptions(await rulesFor(context, terms, last.programme), options);
  const { fixedScales: _, ...programme } = rules;
  const others = isNew ? await ratingsToLearn(context, drafts) : [];
  const earlier = isNew ? otherDatasets(reference, others) : reference.map(({ dataset }) => dataset);
  const all = stackTerms([...earlier, ...own], rules);
  const history = withIndicatorsOf(all, terms);
  const notes = [...notesOn(drafts, needNew, own), ...(isNew ? unusedIndicators(all, history, terms) : [])];
  if (isNew || drafts.some(({ placements }) => placements.length > 0)) checkDataset(history, rules);

  const plan = { programme, models, history, notes };
  if (!isNew) return { ...plan, source: 'current-model', incumbent: { run: models.get(last.term) ?? '' } };
  const reason = whyNoSearch(history, programme);
  if (reason === null) {
    const rival = current?.wasClosed && (await choice.canScore(current.model.run, history)) ? current.model : null;
    return { ...plan, source: 'search', incumbent: rival && { run: rival.run }, newModel: { options, others } };
  }
  // Whatever the model would refuse must be refused now, while the files can still be turned away.
  const { kind } = directModel(ofTerms(history, terms), programme);
  return { ...plan, source: kind, incumbent: null, notes: [...notes, reason], newModel: { options, others: [] } };
}
