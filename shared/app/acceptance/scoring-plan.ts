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

function historyOf(datasets: Dataset[], terms: Term[], programme: Programme) {
  const all = stackTerms(datasets, programme);
  const history = withIndicatorsOf(all, terms);
  // A survey may consist of the overall question alone.
  const hasIndicators = ofTerms(all, terms).evaluations.some(({ values }) => values.some((value) => value !== null));
  if (hasIndicators && history.indicators.length === 0)
    throw new Rejection(`${terms.join(', ')} have no indicator in common.`);
  checkDataset(history, programme);
  const unused = all.indicators.filter((indicator) => !history.indicators.includes(indicator)).map(({ name }) => name);
  return { history, unused };
}

export async function planScoring(
  context: Context,
  drafts: Draft[],
  { reference, changes }: { reference: OtherTerm[]; changes: Map<Term, RatingsChange> },
): Promise<ScoringPlan> {
  const { run } = context.request;
  const choice = new ModelChoice(context, changes);
  const models = new Map<Term, string>();
  const notes: string[] = [];
  for (const draft of drafts) {
    const own = await choice.own(draft);
    if (own) models.set(draft.term, own);
    if (own && draft.pointer?.wasClosed && draft.placements.length > 0) {
      notes.push(`${draft.term} has been closed, so it keeps its model and its programme file. --retrain renews both.`);
    }
  }
  const open = drafts.filter(({ term }) => !models.has(term));
  const current = open.length > 0 ? await choice.current() : undefined;
  let canBorrow = true;
  for (const draft of open) canBorrow &&= current !== undefined && (await choice.canBorrow(draft, current.model.run));
  for (const { term } of open) models.set(term, canBorrow && current ? current.model.run : run);

  const [terms, own] = [drafts.map(({ term }) => term), withinLimit(drafts.map(({ dataset }) => dataset))];
  const [used, all] = [own, drafts.map(({ dataset }) => dataset)].map((list) =>
    sum(list.map((one) => one.evaluations.length)),
  );
  if (used < all) {
    notes.push(
      `All ${counted(all, 'evaluation')} are scored. The factor analysis and any new model use an even sample of them.`,
    );
  }
  const last = open.at(-1) ?? drafts[drafts.length - 1];
  const options = canBorrow ? context.request.options : await choice.optionsFor(open);
  const rules = withOptions(await rulesFor(context, terms, last.programme), options);
  const { fixedScales: _, ...programme } = rules;
  if (canBorrow) {
    const { history } = historyOf([...reference.map(({ dataset }) => dataset), ...own], terms, rules);
    return {
      source: 'current-model',
      incumbent: { run: models.get(last.term) ?? run },
      programme,
      notes,
      models,
      history,
    };
  }

  const others = await ratingsToLearn(context, drafts);
  const { history, unused } = historyOf([...otherDatasets(reference, others), ...own], terms, rules);
  if (unused.length > 0)
    notes.push(`Not used, since a term of this run has no values for them: ${quoted(unused, 40)}.`);
  const plan = { programme, models, history };
  const reason = whyNoSearch(history, programme);
  if (reason === null) {
    const isComparable = current?.wasClosed && (await choice.canScore(current.model.run, history));
    const incumbent = isComparable && current ? { run: current.model.run } : null;
    return { ...plan, source: 'search', incumbent, notes, newModel: { options, others } };
  }
  // Whatever the model would refuse must be refused now, while the files can still be turned away.
  const { kind } = directModel(ofTerms(history, terms), programme);
  return { ...plan, source: kind, incumbent: null, notes: [...notes, reason], newModel: { options, others: [] } };
}
