/** Finds the terms that a request concerns, drafts them, and turns away what may not change them. */
import { unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import { byRowKey, differences, isUnchanged, rowKey } from '../../domain/history/differences.ts';
import { ROSTERS, type SentFile } from '../../domain/history/log.ts';
import { sameTeacher } from '../../domain/teacher.ts';
import { inTimeOrder, type Term, termKey } from '../../domain/term.ts';
import { dropName } from '../../store/keys.ts';
import { findTerm } from '../../store/programme-state.ts';
import { heldRuns } from '../queries/status.ts';
import { type Arrival, type Context, fixedScalesFor, publishedVersion } from './context.ts';
import {
  type Draft,
  draftTerm,
  isNewContent,
  type JoinOrder,
  joinFiles,
  programmeOfTerm,
  withFiles,
} from './drafts.ts';
import { excessiveLoss, type Placement, placeFiles, refuseRespelledSections } from './file-versions.ts';
import { MissingDrop, MustWait } from './refusals.ts';

/** A programme's terms share one item of 400 KB. */
const MAX_TERMS = 500;

export interface Drafts {
  /** Oldest first. */
  drafts: Draft[];
  rosters: Placement[];
  /** The new files' rows for terms that they only repeat. The files that counted there go on counting. */
  repeated: Placement[];
}

/** The new files for each term. A term in a file's column may be spelled in any way, but one that was typed may not. */
function filesByTerm({ state }: Context, arrivals: Arrival[]): Map<Term, SentFile[]> {
  const spellings = new Map(state.terms.map(({ term }) => [termKey(term), term]));
  const pairs = arrivals.flatMap(({ file, dataset }) => {
    if (dataset.people) return [{ file, term: ROSTERS }];
    const terms = unique(dataset.evaluations.map(({ term }) => term)).map((written) => {
      const term = findTerm(state, written)?.term ?? spellings.get(termKey(written)) ?? written;
      spellings.set(termKey(written), term);
      if (term === written || written !== file.folder) return term;
      throw new Rejection(
        `There is already a term "${term}". Spell it so, or give "${written}" a name that tells the two apart.`,
      );
    });
    return unique(terms).map((term) => ({ file, term }));
  });
  if (spellings.size > MAX_TERMS)
    throw new Rejection(`A programme may have ${MAX_TERMS} terms, not ${spellings.size}.`);
  return new Map([...Map.groupBy(pairs, ({ term }) => term)].map(([term, all]) => [term, all.map(({ file }) => file)]));
}

/** The term that a request without files names. */
function namedTerm({ request, state, history }: Context): Term[] {
  const name = request.close?.term ?? request.term;
  if (name === undefined) return [];
  const pointer = findTerm(state, name);
  if (!pointer || !history.current.has(pointer.term)) {
    const known = name === UNDATED && state.terms.length > 0 ? ' Name a term with --term.' : '';
    throw new MissingDrop(`No file has been accepted for ${name}.${known}`);
  }
  const isAllowed = pointer.state === 'open' || request.close || (request.excludes && pointer.state === 'closed');
  if (!isAllowed) throw new Rejection(`${pointer.term} is ${pointer.state}. Reopen it first.`);
  return [pointer.term];
}

/** The stored evaluations may have been joined by another release, so a difference is confirmed by joining both now. */
async function changesTerm(context: Context, draft: Draft, order: Omit<JoinOrder, 'files'>): Promise<boolean> {
  if (isUnchanged(differences(draft.before, draft.dataset))) return false;
  const { dataset } = await joinFiles(context, { ...order, files: draft.current?.files ?? [] });
  return !isUnchanged(differences(dataset, draft.joined?.dataset ?? draft.dataset));
}

function waiting(message: string, why: MustWait['why'], terms: Term[], placements: Placement[]): MustWait {
  const byFile = [...Map.groupBy(placements, ({ file }) => file.id)];
  const replaces = new Map(byFile.map(([id, all]) => [id, unique(all.flatMap((one) => one.replaces?.file.id ?? []))]));
  return new MustWait(message, { why, terms, replaces });
}

function refuseLosses(placements: Placement[]): void {
  for (const placement of placements) refuseRespelledSections(placement);
  const losses = [...Map.groupBy(placements, ({ file }) => file)].flatMap(([file, ofFile]) => {
    const loss = excessiveLoss(ofFile);
    return loss ? `This version of ${dropName(file)} would withdraw ${loss}.` : [];
  });
  if (losses.length === 0) return;
  const advice =
    'It waits for the teaching-quality office to accept it ("lectern accept") or decline it. If it was cut short, send it again whole. If it holds other classes, send it under another name.';
  const terms = unique(placements.map(({ term }) => term)).filter((term) => term !== ROSTERS);
  throw waiting([...losses, advice].join(' '), 'withdraws', terms, placements);
}

/** An excluded class must not come back to be scored because its section is now written, or pooled, another way. */
function refuseLapsedExclusion({ term, current, before, dataset }: Draft): void {
  if (!current?.exclusions.length) return;
  const { added, withdrawn } = differences(before, dataset);
  const gone = byRowKey(withdrawn);
  for (const { teacher, section } of current.exclusions.filter((exclusion) => gone.has(rowKey(exclusion)))) {
    const successor = added.find((evaluation) => sameTeacher(evaluation.teacher, teacher));
    if (!successor) continue;
    throw new Rejection(
      `In ${term}, section "${section}" of "${teacher}" is excluded, and section "${successor.section}" would take its place. The teaching-quality office must lift the exclusion first ("lectern exclude --lift"), and can then exclude the new section.`,
    );
  }
}

interface TermWork extends Omit<JoinOrder, 'files'> {
  placements: Placement[];
}

/** Whether the files bring a published term exactly what its newest files already say, so that joining them is needless. */
async function isRepeat(context: Context, { term, placements, programme }: TermWork): Promise<boolean> {
  const current = context.history.current.get(term);
  if (!current?.data || placements.length === 0) return false;
  const newest = current.files.slice(-placements.length);
  return (
    current.data === publishedVersion(context, findTerm(context.state, term))?.data &&
    placements.every((one, i) => one.replaces?.file.id === newest[i]?.id && !isNewContent(one)) &&
    context.programmes.haveSameRules(current.programme, programme)
  );
}

/** What is to be joined for each term that the request concerns, oldest first. A roster concerns every open term that is not held. */
async function ordersOf(context: Context, added: Map<Term, SentFile[]>, newRosters: Placement[]): Promise<TermWork[]> {
  const { state, history, programmes } = context;
  const rosters = withFiles(history.current.get(ROSTERS)?.files ?? [], newRosters);
  const own = [...added.keys(), ...namedTerm(context)].filter((term) => term !== ROSTERS);
  const held = newRosters.length > 0 ? await heldRuns(context.store, state, history) : [];
  const open = state.terms
    .filter(({ term, state: is }) => is === 'open' && !held.some(({ terms }) => terms.includes(term)))
    .map(({ term }) => term);
  const terms = inTimeOrder(newRosters.length > 0 ? [...own, ...open] : own, await programmes.get(context.programme));
  const scales = new Map<string, JoinOrder['fixedScales']>();
  const orders: TermWork[] = [];
  for (const term of terms) {
    const [programme, files] = [await programmeOfTerm(context, term), added.get(term)];
    if (!scales.has(programme)) scales.set(programme, await fixedScalesFor(context, own, programme));
    const placements = files ? await placeFiles(context, term, files, programme) : [];
    orders.push({ term, rosters, programme, fixedScales: scales.get(programme), placements });
  }
  return orders;
}

/** A cumulative export may repeat closed terms. It waits if it changes one, or if it holds no other term. */
async function refuseClosed(context: Context, closed: TermWork[], others: Placement[]): Promise<void> {
  const changed: Term[] = [];
  for (const order of closed) {
    if (await isRepeat(context, order)) continue;
    if (await changesTerm(context, await draftTerm(context, order, order.placements), order)) changed.push(order.term);
  }
  const placements = closed.flatMap((order) => order.placements);
  if (changed.length === 0 && placements.every(({ file }) => others.some((other) => other.file === file))) return;
  const terms = changed.length > 0 ? changed : closed.map(({ term }) => term);
  const [verb, them] = terms.length === 1 ? ['is', 'it'] : ['are', 'them'];
  const message = `${terms.join(', ')} ${verb} closed. The file waits for the teaching-quality office to reopen ${them} ("lectern reopen").`;
  throw waiting(message, 'closed', terms, [...others, ...placements]);
}

export async function draftRequest(context: Context, arrivals: Arrival[]): Promise<Drafts> {
  const { state, request } = context;
  const added = filesByTerm(context, arrivals);
  const newRosters = added.get(ROSTERS);
  const rosters = newRosters ? await placeFiles(context, ROSTERS, newRosters, context.programme) : [];
  const orders = await ordersOf(context, added, rosters);
  const isClosed = ({ term, placements }: TermWork) =>
    placements.length > 0 && (findTerm(state, term)?.state ?? 'open') !== 'open';
  const open = orders.filter((order) => !isClosed(order));
  const placements = [...rosters, ...open.flatMap((order) => order.placements)];
  await refuseClosed(context, orders.filter(isClosed), placements);

  const news: TermWork[] = [];
  for (const order of open) if (newRosters || request.retrain || !(await isRepeat(context, order))) news.push(order);
  const drafted = news.length > 0 ? news : open;
  const drafts: Draft[] = [];
  for (const order of drafted) drafts.push(await draftTerm(context, order, order.placements));
  if (!request.replace) refuseLosses(placements);
  for (const draft of drafts) refuseLapsedExclusion(draft);
  const repeated = orders.filter((order) => !drafted.includes(order)).flatMap((order) => order.placements);
  return { drafts, rosters, repeated };
}
