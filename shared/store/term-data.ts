/** A term's joined evaluations, stored in chunks so that no reader has to load more than it needs. */
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import { ANSWER_LISTS, type Dataset, type Evaluation } from '../domain/dataset.ts';
import { byRowKey, rowKey } from '../domain/history/differences.ts';
import { ratedPart } from '../domain/subsets.ts';
import { sameTeacher } from '../domain/teacher.ts';
import type { Artifacts } from './artifacts.ts';
import { EVALUATIONS, HEADER, RATED } from './schemas/term.ts';

/** Evaluations that one invocation scores and stores. */
const CHUNK_SIZE = 1000;
export const TRANSFERS_AT_ONCE = 8;

/** Chunks of about a thousand rows, none of which splits a teacher. */
export function inChunks<Row extends Pick<Evaluation, 'teacher'>>(rows: readonly Row[]): Row[][] {
  const chunks: Row[][] = [];
  for (let start = 0; start < rows.length;) {
    let end = Math.min(start + CHUNK_SIZE, rows.length);
    while (end < rows.length && sameTeacher(rows[end].teacher, rows[end - 1].teacher)) end++;
    chunks.push(rows.slice(start, end));
    start = end;
  }
  return chunks;
}

/** About `limit` evaluations at most: all the sections of evenly spaced teachers. */
export function thinned(dataset: Dataset, limit: number): Dataset {
  const { evaluations } = dataset;
  if (evaluations.length <= limit) return dataset;
  const kept: Evaluation[] = [];
  let isKept = false;
  for (const [i, evaluation] of evaluations.entries()) {
    if (i === 0 || !sameTeacher(evaluation.teacher, evaluations[i - 1].teacher)) {
      isKept = kept.length * evaluations.length <= i * limit;
    }
    if (isKept) kept.push(evaluation);
  }
  return { ...dataset, evaluations: kept };
}

/** The most rated evaluations that a search takes from terms other than its own. */
export function mostEarlierRatings({ indicators }: Dataset): number {
  return Math.min(30_000, Math.floor(3_000_000 / indicators.length));
}

/** What a model of another term may learn from this one. */
export function ratingsOf(dataset: Dataset): Dataset {
  const rated = thinned(ratedPart(dataset), mostEarlierRatings(dataset));
  return { ...rated, evaluations: rated.evaluations.map(({ counts: _, ...evaluation }) => evaluation) };
}

export async function writeTermData(artifacts: Artifacts, folder: string, dataset: Dataset): Promise<void> {
  const chunks = inChunks(dataset.evaluations);
  await pMap(chunks, (rows, i) => artifacts.write(EVALUATIONS.at(folder, i), rows), { concurrency: TRANSFERS_AT_ONCE });
  await artifacts.write(RATED.at(folder), ratingsOf(dataset));
  await artifacts.write(HEADER.at(folder), { dataset: { ...dataset, evaluations: [] }, chunks: chunks.length });
}

export async function readChunks<Row>(count: number, read: (chunk: number) => Promise<Row[]>): Promise<Row[]> {
  return (await pMap(Array(count).keys(), read, { concurrency: TRANSFERS_AT_ONCE })).flat();
}

function shareAnswers(evaluation: Evaluation, twin: Evaluation | undefined): void {
  for (const list of ANSWER_LISTS) {
    if (twin?.[list] && isDeepStrictEqual(evaluation[list], twin[list]))
      Object.assign(evaluation, { [list]: twin[list] });
  }
}

interface TermReading {
  /** Takes a sample of a larger term: this many chunks, evenly spaced. */
  mostChunks?: number;
  /** Evaluations that are in memory already. Their lists of answers stand in for equal stored ones, which saves a copy of the term. */
  held?: readonly Evaluation[];
}

export async function readTermData(
  artifacts: Artifacts,
  folder: string,
  { mostChunks = Infinity, held = [] }: TermReading = {},
): Promise<Dataset> {
  const { dataset, chunks } = await artifacts.read(HEADER.at(folder));
  const count = Math.min(chunks, mostChunks);
  const twins = byRowKey(held);
  async function read(i: number): Promise<Evaluation[]> {
    const evaluations = await artifacts.read(EVALUATIONS.at(folder, Math.floor((i * chunks) / count)));
    for (const evaluation of twins.size > 0 ? evaluations : []) shareAnswers(evaluation, twins.get(rowKey(evaluation)));
    return evaluations;
  }
  return { ...dataset, evaluations: await readChunks(count, read) };
}
