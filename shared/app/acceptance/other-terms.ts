/** What a run takes from terms other than its own. Only published versions count, so held ratings teach no other term. */
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { ROSTERS } from '../../domain/history/log.ts';
import { RATED } from '../../store/schemas/term.ts';
import { mostEarlierRatings, ratingsOf, readTermData, thinned } from '../../store/term-data.ts';
import type { Context, PublishedVersion } from './context.ts';
import { joinFiles, withExclusions } from './drafts.ts';

/** The evaluations that new files are compared with, for their scales and for drift. */
const REFERENCE = { rows: 2000, chunksOfOneTerm: 5 };

export interface OtherTerm {
  version: PublishedVersion;
  dataset: Dataset;
}

export interface OtherRatings extends OtherTerm {
  /** Where `dataset` is stored, or is to be stored if `isNew`. */
  folder: string;
  isNew: boolean;
  /** As much of `dataset` as there is room for. */
  sample: Dataset;
}

/** A version's files under the run's programme file. Undefined if they do not go together under it. */
async function joinAgain(context: Context, { term, files, exclusions }: PublishedVersion) {
  const rosters = context.history.current.get(ROSTERS)?.files ?? [];
  try {
    const { dataset } = await joinFiles(context, { term, files, rosters, programme: context.programme });
    return dataset.evaluations.length > 0 ? withExclusions(dataset, exclusions) : undefined;
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}

const isUnderSameRules = ({ programmes, programme }: Context, version: PublishedVersion) =>
  programmes.haveSameRules(version.programme, programme);

/** A sample of the first few of `versions`. */
export async function loadReference(context: Context, versions: PublishedVersion[]): Promise<OtherTerm[]> {
  const reference: OtherTerm[] = [];
  let rows = 0;
  for (const version of versions) {
    if (rows >= REFERENCE.rows) break;
    const again = (await isUnderSameRules(context, version)) ? undefined : await joinAgain(context, version);
    const dataset =
      again ?? (await readTermData(context.store.artifacts, version.data, { mostChunks: REFERENCE.chunksOfOneTerm }));
    reference.push({ version, dataset });
    rows += dataset.evaluations.length;
  }
  return reference;
}

async function ratingsUnderProgramme(
  context: Context,
  version: PublishedVersion,
): Promise<Omit<OtherRatings, 'sample'>> {
  const { artifacts } = context.store;
  if (!(await isUnderSameRules(context, version))) {
    const folder = `${version.data}${context.programme}/`;
    const stored = await artifacts.find(RATED.at(folder));
    if (stored) return { version, folder, dataset: stored, isNew: false };
    const again = await joinAgain(context, version);
    if (again) return { version, folder, dataset: ratingsOf(again), isNew: true };
  }
  return { version, folder: version.data, dataset: await artifacts.read(RATED.at(version.data)), isNew: false };
}

/** The ratings of `versions` up to the limit, which the first ones fill. Terms without any are left out. */
export async function loadRatings(context: Context, versions: PublishedVersion[]): Promise<OtherRatings[]> {
  const loaded: OtherRatings[] = [];
  let rows = 0;
  for (const version of versions) {
    const ratings = await ratingsUnderProgramme(context, version);
    const room = mostEarlierRatings(ratings.dataset) - rows;
    const { length } = ratings.dataset.evaluations;
    if (length > 0 && room > 0) loaded.push({ ...ratings, sample: thinned(ratings.dataset, room) });
    if (length >= room) break;
    rows += length;
  }
  return loaded;
}
