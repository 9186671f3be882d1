/** Each term as a request would leave it. */
import type { Dataset } from '../../domain/dataset.ts';
import { byRowKey, isSameContent, rowKey } from '../../domain/history/differences.ts';
import { exclusionsAfter, type Version } from '../../domain/history/history.ts';
import { type Exclusion, ROSTERS, type SentFile } from '../../domain/history/log.ts';
import type { FixedScales } from '../../domain/scale.ts';
import type { Term } from '../../domain/term.ts';
import { type JoinedTerm, joinTerm } from '../../intake/join/join-term.ts';
import { dropName } from '../../store/keys.ts';
import { findTerm, type TermPointer } from '../../store/programme-state.ts';
import { readTermData } from '../../store/term-data.ts';
import { type Context, type PublishedVersion, publishedVersion } from './context.ts';
import type { Placement } from './file-versions.ts';

export interface Draft {
  term: Term;
  pointer?: TermPointer;
  /** The version that counts now, and the one that is published, which may be older. */
  current?: Version;
  published?: PublishedVersion;
  /** The id of the programme file that it is joined and scored under. */
  programme: string;
  placements: Placement[];
  files: SentFile[];
  /** The evaluations of `current`. */
  before: Dataset | null;
  dataset: Dataset;
  /** Absent if the stored evaluations still held, so that the files were not joined again. */
  joined?: JoinedTerm;
}

export function withFiles(files: readonly SentFile[], placements: readonly Placement[]): SentFile[] {
  const replaced = new Set(placements.map(({ replaces }) => replaces?.file.id));
  return [...files.filter(({ id }) => !replaced.has(id)), ...placements.map(({ file }) => file)];
}

export function withExclusions(dataset: Dataset, exclusions: readonly Exclusion[]): Dataset {
  if (exclusions.length === 0) return dataset;
  const byRow = byRowKey(exclusions);
  const evaluations = dataset.evaluations.map((evaluation) => {
    const exclusion = byRow.get(rowKey(evaluation));
    return exclusion ? { ...evaluation, withheld: `excluded: ${exclusion.reason}` } : evaluation;
  });
  return { ...dataset, evaluations };
}

export interface JoinOrder {
  term: Term;
  files: readonly SentFile[];
  rosters: readonly SentFile[];
  programme: string;
  fixedScales?: FixedScales;
}

export async function joinFiles({ reader, programmes }: Context, order: JoinOrder): Promise<JoinedTerm> {
  const { term, files, rosters, programme, fixedScales } = order;
  const load = (list: readonly SentFile[], of: Term) =>
    list.map(async (file) => ({ name: dropName(file), dataset: await reader.part(file, of, programme) }));
  const drops = await Promise.all([...load(files, term), ...load(rosters, ROSTERS)]);
  return joinTerm(term, drops, { ...(await programmes.get(programme)), fixedScales });
}

/**
 * A term that has been closed keeps its programme file, so that a correction moves only its own rows. It takes a new
 * one if that comes with the very run, or if the office retrains it.
 */
export async function programmeOfTerm(context: Context, term: Term): Promise<string> {
  const { history, request, programme, programmes } = context;
  const [pointer, own] = [findTerm(context.state, term), history.current.get(term)?.programme];
  if (own === undefined || (await programmes.haveSameRules(own, programme))) return programme;
  if (request.excludes || (pointer?.state === 'closed' && !request.retrain)) return own;
  const isNew = !(await programmes.haveSameRules(history.programme ?? programme, programme));
  return pointer?.wasClosed && !request.retrain && !isNew ? own : programme;
}

export async function draftTerm(context: Context, order: Omit<JoinOrder, 'files'>, placements: Placement[]) {
  const { term, programme, rosters } = order;
  const { history, store, reader } = context;
  const [pointer, current] = [findTerm(context.state, term), history.current.get(term)];
  const files = withFiles(current?.files ?? [], placements);
  const { exclusions: decided } = context.annotation;
  const roster = history.current.get(ROSTERS);
  // A term that was held when a roster came has yet to be joined with it.
  const lacksRoster = !pointer?.wasClosed && decided.length === 0 && (roster?.since ?? 0) > (current?.sequence ?? 0);
  const hasSameInputs =
    current !== undefined &&
    placements.length === 0 &&
    !lacksRoster &&
    !decided.some(({ isLifted }) => isLifted) &&
    isSameContent(rosters, roster?.files ?? []) &&
    (await context.programmes.haveSameRules(current.programme, programme));
  const parts = hasSameInputs
    ? []
    : await Promise.all(current?.files.map((file) => reader.part(file, term, programme)) ?? []);
  const held = parts.flatMap(({ evaluations }) => evaluations);
  const before = current?.data ? await readTermData(store.artifacts, current.data, { held }) : null;
  const known = { term, pointer, current, published: publishedVersion(context, pointer), programme, placements, files };
  const exclusions = exclusionsAfter(current?.exclusions ?? [], decided);
  if (before && hasSameInputs) return { ...known, before, dataset: withExclusions(before, exclusions) } satisfies Draft;
  const joined = await joinFiles(context, { ...order, files });
  return { ...known, before, joined, dataset: withExclusions(joined.dataset, exclusions) } satisfies Draft;
}

/** Whether two datasets hold the same evaluations on the same scales, whatever their notes say. */
function haveSameEvaluations(a: Dataset, b: Dataset): boolean {
  const layout = ({ indicators, rating, attributes }: Dataset) => [indicators, rating, attributes];
  return (
    a.evaluations.length === b.evaluations.length &&
    isSameContent(layout(a), layout(b)) &&
    a.evaluations.every((evaluation, i) => isSameContent(evaluation, b.evaluations[i]))
  );
}

/** Whether a file is new to the term, or differs from the version that it replaces. */
export function isNewContent({ dataset, replaces }: Placement): boolean {
  if (!replaces) return true;
  const rest = ({ people, comments }: Dataset) => [people, comments];
  return !haveSameEvaluations(replaces.dataset, dataset) || !isSameContent(rest(replaces.dataset), rest(dataset));
}

/** Whether the term's evaluations or comments differ from those that count now. */
export function hasNewData({ before, dataset, joined, placements }: Draft): boolean {
  if (!before) return dataset.evaluations.length > 0;
  const hasComments = (part?: { dataset: Dataset }) => Boolean(part?.dataset.comments?.length);
  const changesComments = (one: Placement) => (hasComments(one) || hasComments(one.replaces)) && isNewContent(one);
  return !haveSameEvaluations(before, dataset) || (joined !== undefined && placements.some(changesComments));
}
