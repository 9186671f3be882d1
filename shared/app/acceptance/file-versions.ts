/** Which accepted file a new one replaces, and whether it may do so unasked. */
import { posix } from 'node:path';
import { counted, whole } from '../../domain/common/counts.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { byRowKey, rowKey } from '../../domain/history/differences.ts';
import { ROSTERS, type SentFile } from '../../domain/history/log.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import { looseSectionKey } from '../../intake/join/identity.ts';
import { isSameSource } from '../../intake/join/sources.ts';
import { sum } from '../../numerics/stats.ts';
import { dropName } from '../../store/keys.ts';
import type { Context } from './context.ts';

/** A new version waits if it withdraws more than this share of a file, and more than this many rows. */
const MOST_WITHDRAWN = { share: 0.1, rows: 2 };

export interface FilePart {
  file: SentFile;
  dataset: Dataset;
}

/** A new file's rows for one term, and the version that they replace. */
export interface Placement extends FilePart {
  term: Term;
  replaces?: FilePart;
  /** The rows of that version that no file of the same source still has. */
  withdrawn: Row[];
}

type Row = { teacher: string; section: string };

export function rowsOf({ people, evaluations }: Dataset): Row[] {
  return people?.map((person) => ({ ...person, section: '' })) ?? evaluations;
}

export const haveSameName = (a: SentFile, b: SentFile) => posix.basename(a.name) === posix.basename(b.name);

function shareMostTeachers(a: Dataset, b: Dataset): boolean {
  const [first, second] = [a, b].map((dataset) => new Set(rowsOf(dataset).map(({ teacher }) => teacherKey(teacher))));
  return 2 * [...first].filter((teacher) => second.has(teacher)).length > Math.min(first.size, second.size);
}

/**
 * A file is a new version of one with its name and its source, if it comes from the same folder or is mostly about the
 * same teachers. So chemistry/export.csv leaves physics/export.csv alone, and a corrected copy replaces it from anywhere.
 */
function earlierVersion({ file, dataset }: FilePart, term: Term, candidates: FilePart[]): FilePart | undefined {
  const namesakes = candidates.filter(
    (other) => haveSameName(other.file, file) && (term !== ROSTERS || sameTerm(other.file.folder, file.folder)),
  );
  return (
    namesakes.findLast((other) => other.file.origin === file.origin) ??
    namesakes.findLast((other) => shareMostTeachers(other.dataset, dataset))
  );
}

/** Places a term's new files among its accepted ones. Files that are sent together never replace each other. */
export async function placeFiles(context: Context, term: Term, files: SentFile[], id: string): Promise<Placement[]> {
  const programme = await context.programmes.get(id);
  const load = (list: SentFile[]) =>
    Promise.all(list.map(async (file) => ({ file, dataset: await context.reader.part(file, term, id) })));
  const [accepted, added] = [await load(context.history.current.get(term)?.files ?? []), await load(files)];
  const ofSource = (parts: FilePart[], { dataset }: FilePart) =>
    parts.filter((other) => isSameSource(other.dataset, dataset, programme));
  const replaced = added.map((part) => earlierVersion(part, term, ofSource(accepted, part)));
  const remaining = [...accepted.filter((part) => !replaced.includes(part)), ...added];
  return added.map((part, i) => {
    const replaces = replaced[i];
    if (!replaces) return { ...part, term, withdrawn: [] };
    const others = term === ROSTERS ? [part] : ofSource(remaining, part);
    const kept = new Set(others.flatMap(({ dataset }) => rowsOf(dataset).map(rowKey)));
    return { ...part, term, replaces, withdrawn: rowsOf(replaces.dataset).filter((row) => !kept.has(rowKey(row))) };
  });
}

/** A spreadsheet turns section 01 into 1, and the correction would then withdraw the very rows that it corrects. */
export function refuseRespelledSections({ file, dataset, withdrawn }: Placement): void {
  const looseKey = ({ teacher, section }: Row) => rowKey({ teacher, section: looseSectionKey(section) });
  const lost = new Map(withdrawn.map((row) => [looseKey(row), row.section]));
  const twin = lost.size > 0 && rowsOf(dataset).find((row) => lost.has(looseKey(row)));
  if (!twin) return;
  const cause = `section "${twin.section}" was "${lost.get(looseKey(twin))}" in the earlier version of this file. Export the column as text, or send the file with --replace to take the new spelling`;
  throw new Rejection([{ file: dropName(file), cause }]);
}

const isTooMany = (lost: number, all: number) => lost > MOST_WITHDRAWN.rows && lost > MOST_WITHDRAWN.share * all;

/** A file with a row for each response can lose half its rows and still have every evaluation. */
function responsesIn({ reading, evaluations }: Dataset): number {
  return reading?.rows === 'responses' ? sum(evaluations.map(({ responses }) => responses ?? 0)) : Number.NaN;
}

/** A broken lookup in a spreadsheet leaves the rows and empties their cells, which withdraws them all the same. */
function countEmptied(old: Dataset, dataset: Dataset, isFilled: (evaluation: Evaluation) => boolean): number {
  const emptied = byRowKey(dataset.evaluations.filter((evaluation) => !isFilled(evaluation)));
  return old.evaluations.filter((evaluation) => emptied.has(rowKey(evaluation)) && isFilled(evaluation)).length;
}

const hasValues = ({ values }: Evaluation) => values.some((value) => value !== null);
const hasRating = ({ rating }: Evaluation) => rating !== null;

/** What one file's new version withdraws, if that is too much for it to be taken unasked. */
export function excessiveLoss(placements: Placement[]): string | undefined {
  const versions = placements.flatMap(({ replaces, ...rest }) =>
    replaces
      ? {
          ...rest,
          old: replaces.dataset,
          lost: rest.withdrawn.length + countEmptied(replaces.dataset, rest.dataset, hasValues),
        }
      : [],
  );
  for (const scope of [versions, ...versions.map((version) => [version])]) {
    const total = (count: (version: (typeof versions)[number]) => number) => sum(scope.map(count));
    const [rows, withdrawn] = [total(({ old }) => rowsOf(old).length), total((one) => one.lost)];
    const responses = total(({ old }) => responsesIn(old));
    const lostResponses = responses - total(({ dataset }) => responsesIn(dataset));
    const where = scope.length < versions.length ? ` in ${scope[0].term}` : '';
    if (isTooMany(withdrawn, rows)) {
      return `${whole(withdrawn)} of its ${counted(rows, scope[0].term === ROSTERS ? 'row' : 'evaluation')}${where}`;
    }
    if (isTooMany(lostResponses, responses)) {
      return `${whole(lostResponses)} of its ${counted(responses, 'response')}${where}`;
    }
    const ratings = total(({ old }) => old.evaluations.filter(hasRating).length);
    const lostRatings = total(({ old, dataset }) => countEmptied(old, dataset, hasRating));
    if (isTooMany(lostRatings, ratings)) return `${whole(lostRatings)} of its ${counted(ratings, 'rating')}${where}`;
  }
  return undefined;
}
