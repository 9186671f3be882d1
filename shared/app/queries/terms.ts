/** One term's evaluations and scores, and one teacher's. */
import pMap from 'p-map';
import type { Dataset } from '../../domain/dataset.ts';
import type { RunRef, TermRef } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import type { Model } from '../../learning/model/model.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys, termFolder } from '../../store/keys.ts';
import type { ProgrammeState, TermPointer } from '../../store/programme-state.ts';
import { EVALUATIONS, HEADER, RESULT, SCORES } from '../../store/schemas/term.ts';
import { readScoreItems } from '../../store/score-items.ts';
import type { Store } from '../../store/store.ts';
import { readChunks, TRANSFERS_AT_ONCE } from '../../store/term-data.ts';

export interface PublishedTerm extends TermRef {
  state: TermPointer['state'];
  released: boolean;
}

/** `scores[i]` is the score of `dataset.evaluations[i]`. */
export interface Rows {
  dataset: Dataset;
  scores: Score[];
}

/** Oldest first. */
export function publishedTerms({ programme, terms }: ProgrammeState): PublishedTerm[] {
  return terms.flatMap(({ term, run, state, released }) => (run ? { programme, run, term, state, released } : []));
}

export function readModel(artifacts: Artifacts, ref: RunRef): Promise<Model> {
  return artifacts.read(runKeys(ref).model);
}

/** A term's dataset without its evaluations, and where they, their scores and their model lie. */
export async function termHeader(artifacts: Artifacts, ref: TermRef) {
  const result = await artifacts.read(RESULT.at(termFolder(ref)));
  return { ...result, ...(await artifacts.read(HEADER.at(result.data))) };
}

/** About a thousand rows, with all of each teacher's. */
export async function termChunk(artifacts: Artifacts, ref: TermRef, chunk: number): Promise<Rows> {
  const { dataset, data, scoredIn } = await termHeader(artifacts, ref);
  const [evaluations, scores] = await Promise.all([
    artifacts.read(EVALUATIONS.at(data, chunk)),
    artifacts.read(SCORES.at(termFolder({ ...ref, run: scoredIn }), chunk)),
  ]);
  return { dataset: { ...dataset, evaluations }, scores };
}

/** With `teachers`, only theirs are kept as each chunk is read. */
export async function termScores(
  artifacts: Artifacts,
  ref: TermRef,
  teachers?: readonly TeacherId[],
): Promise<Score[]> {
  const wanted = teachers && new Set(teachers.map(teacherKey));
  const { chunks, scoredIn } = await termHeader(artifacts, ref);
  return readChunks(chunks, async (chunk) => {
    const scores = await artifacts.read(SCORES.at(termFolder({ ...ref, run: scoredIn }), chunk));
    return wanted ? scores.filter(({ teacher }) => wanted.has(teacherKey(teacher))) : scores;
  });
}

export async function termRows(artifacts: Artifacts, ref: TermRef): Promise<Rows> {
  const { dataset, data, chunks } = await termHeader(artifacts, ref);
  const [evaluations, scores] = await Promise.all([
    readChunks(chunks, (chunk) => artifacts.read(EVALUATIONS.at(data, chunk))),
    termScores(artifacts, ref),
  ]);
  return { dataset: { ...dataset, evaluations }, scores };
}

/** One teacher's rows of a term. They come from the table, which has none for a held run. */
export async function teacherRows(
  { artifacts, table }: Omit<Store, 'drops'>,
  ref: TermRef,
  teacher: TeacherId,
): Promise<Rows> {
  const { dataset, scoredIn } = await termHeader(artifacts, ref);
  const rows = await readScoreItems(table, { ...ref, run: scoredIn }, teacher);
  const evaluations = rows.map(({ evaluation }) => evaluation);
  return { dataset: { ...dataset, evaluations }, scores: rows.map(({ score }) => score) };
}

/** A teacher's evaluations and scores in each published term that has any, oldest first. */
export async function teacherRecord(
  store: Omit<Store, 'drops'>,
  state: ProgrammeState,
  teacher: TeacherId,
  terms?: readonly Term[],
): Promise<(PublishedTerm & Rows)[]> {
  const record = await pMap(
    publishedTerms(state).filter(({ term }) => terms?.includes(term) ?? true),
    async (ref) => ({ ...ref, ...(await teacherRows(store, ref, teacher)) }),
    { concurrency: TRANSFERS_AT_ONCE },
  );
  return record.filter(({ scores }) => scores.length > 0);
}
