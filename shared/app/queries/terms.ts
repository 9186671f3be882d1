/** One term's results, and one teacher's. */
import type { Results } from '../../analysis/results/results.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { RunRef, TermRef } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import { ofTerms, where } from '../../domain/subsets.ts';
import { sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import { inTimeOrder, type Term } from '../../domain/term.ts';
import type { Model } from '../../learning/model/model.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys } from '../../store/keys.ts';
import type { ProgrammeState, TermPointer } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { loadResults } from './results.ts';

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
  const pointers = new Map(terms.map((pointer) => [pointer.term, pointer]));
  return inTimeOrder(pointers.keys(), {}).flatMap((term) => {
    const pointer = pointers.get(term);
    return pointer?.run ? { programme, run: pointer.run, term, state: pointer.state, released: false } : [];
  });
}

export function readModel(artifacts: Artifacts, ref: RunRef): Promise<Model> {
  return artifacts.read(runKeys(ref).model);
}

export async function termResults(artifacts: Artifacts, ref: TermRef): Promise<Results> {
  const results = await loadResults(artifacts, ref);
  const scores = results.scores.filter(({ term }) => term === ref.term);
  return { ...results, dataset: ofTerms(results.dataset, [ref.term]), scores };
}

export async function termRows(artifacts: Artifacts, ref: TermRef): Promise<Rows> {
  const { dataset, scores } = await termResults(artifacts, ref);
  return { dataset, scores };
}

export async function termScores(artifacts: Artifacts, ref: TermRef): Promise<Score[]> {
  return (await termRows(artifacts, ref)).scores;
}

export async function termHeader(artifacts: Artifacts, ref: TermRef) {
  const { dataset, summary } = await termResults(artifacts, ref);
  return { dataset: where(dataset, () => false), chunks: 1, modelRun: summary.modelRun ?? ref.run };
}

export function termChunk(artifacts: Artifacts, ref: TermRef, _chunk: number): Promise<Rows> {
  return termRows(artifacts, ref);
}

/** A teacher's evaluations and scores in each published term that has any, oldest first. */
export async function teacherRecord(
  { artifacts }: Omit<Store, 'drops'>,
  state: ProgrammeState,
  teacher: TeacherId,
  terms?: readonly Term[],
): Promise<(TermRef & Rows)[]> {
  const record = [];
  for (const ref of publishedTerms(state).filter(({ term }) => terms?.includes(term) ?? true)) {
    const rows = await termRows(artifacts, ref);
    const isTheirs = (row: { teacher: TeacherId }) => sameTeacher(row.teacher, teacher);
    const scores = rows.scores.filter(isTheirs);
    if (scores.length > 0) record.push({ ...ref, dataset: where(rows.dataset, isTheirs), scores });
  }
  return record;
}
