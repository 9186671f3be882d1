/** Finds the terms that a request concerns, drafts them, and turns away what may not change them. */
import { groupBy, unique } from '../../domain/common/collections.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { differences, isUnchanged } from '../../domain/history/differences.ts';
import { ROSTERS, type SentFile } from '../../domain/history/log.ts';
import { inTimeOrder, type Term, termKey } from '../../domain/term.ts';
import { dropName } from '../../store/keys.ts';
import { findTerm } from '../../store/programme-state.ts';
import { type Arrival, type Context, fixedScalesFor } from './context.ts';
import { type Draft, draftTerm, type JoinOrder, joinFiles, programmeOfTerm, withFiles } from './drafts.ts';
import { excessiveLoss, type Placement, placeFiles, refuseRespelledSections } from './file-versions.ts';
import { MissingDrop, MustWait } from './refusals.ts';

/** A programme's terms share one item of 400 KB. */
const MAX_TERMS = 500;

export interface Drafts {
  /** Oldest first. */
  drafts: Draft[];
  rosters: Placement[];
  /** The new files' rows for closed terms, which they repeat unchanged. */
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
  return new Map([...groupBy(pairs, ({ term }) => term)].map(([term, all]) => [term, all.map(({ file }) => file)]));
}

/** The term that a request without files names. */
function namedTerm({ request, state, history }: Context): Term[] {
  const name = request.close?.term ?? request.term;
  if (name === undefined) return [];
  const pointer = findTerm(state, name);
  if (!pointer || !history.current.has(pointer.term)) throw new MissingDrop(`No file has been accepted for ${name}.`);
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
  const byFile = [...groupBy(placements, ({ file }) => file.id)];
  const replaces = new Map(byFile.map(([id, all]) => [id, unique(all.flatMap((one) => one.replaces?.file.id ?? []))]));
  return new MustWait(message, { why, terms, replaces });
}

function refuseLosses(placements: Placement[]): void {
  for (const placement of placements) refuseRespelledSections(placement);
  const losses = [...groupBy(placements, ({ file }) => file)].flatMap(([file, ofFile]) => {
    const loss = excessiveLoss(ofFile);
    return loss ? `This version of ${dropName(file)} would withdraw ${loss}.` : [];
  });
  if (losses.length === 0) return;
  const advice =
    'It waits for the teaching-quality office to accept it ("lectern accept") or decline it. If it was cut short, send it again whole. If it holds other classes, send it under another name.';
  const terms = unique(placements.map(({ term }) => term)).filter((term) => term !== ROSTERS);
  throw waiting([...losses, advice].join(' '), 'withdraws', terms, placements);
}

export async function draftRequest(context: Context, arrivals: Arrival[]): Promise<Drafts> {
  const { state, history, request } = context;
  const added = filesByTerm(context, arrivals);
  const newRosters = added.get(ROSTERS);
  const rosterPlacements = newRosters ? await placeFiles(context, ROSTERS, newRosters, context.programme) : [];
  const rosters = withFiles(history.current.get(ROSTERS)?.files ?? [], rosterPlacements);
  const underRosters = state.terms.filter((pointer) => newRosters && pointer.state === 'open').map(({ term }) => term);
  const named = namedTerm(context);
  const terms = inTimeOrder(
    [...added.keys(), ...underRosters, ...named].filter((term) => term !== ROSTERS),
    await context.programmes.get(context.programme),
  );

  const drafts: Draft[] = [];
  const frozen: { placements: Placement[]; term: Term; isChanged: boolean }[] = [];
  const scales = new Map<string, JoinOrder['fixedScales']>();
  for (const term of terms) {
    const programme = await programmeOfTerm(context, term);
    if (!scales.has(programme))
      scales.set(programme, await fixedScalesFor(context, [...added.keys(), ...named], programme));
    const order = { term, rosters, programme, fixedScales: scales.get(programme) };
    const files = added.get(term);
    const placements = files ? await placeFiles(context, term, files, programme) : [];
    const draft = await draftTerm(context, order, placements);
    if (!files || (draft.pointer?.state ?? 'open') === 'open') drafts.push(draft);
    else frozen.push({ term, placements, isChanged: await changesTerm(context, draft, order) });
  }

  const placements = [...rosterPlacements, ...drafts.flatMap((draft) => draft.placements)];
  const repeated = frozen.flatMap((one) => one.placements);
  const isOnlyClosed = arrivals.some(({ file }) => !placements.some((placement) => placement.file === file));
  const changed = frozen.filter(({ isChanged }) => isChanged);
  if (changed.length > 0 || isOnlyClosed) {
    const closed = (changed.length > 0 ? changed : frozen).map(({ term }) => term);
    const message = `${closed.join(', ')} ${closed.length === 1 ? 'is' : 'are'} closed. The file waits for the teaching-quality office to reopen ${closed.length === 1 ? 'it' : 'them'} ("lectern reopen").`;
    throw waiting(message, 'closed', closed, [...placements, ...repeated]);
  }
  if (!request.replace) refuseLosses(placements);
  return { drafts, rosters: rosterPlacements, repeated };
}
