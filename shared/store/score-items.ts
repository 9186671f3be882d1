import pMap from 'p-map';
import { compareText } from '../domain/common/collections.ts';
import type { RunRef } from '../domain/run/run.ts';
import type { Score } from '../domain/score.ts';
import { inTimeOrder } from '../domain/term.ts';
import { SCORES } from './partitions.ts';
import type { ProgrammeState } from './programme-state.ts';
import type { ItemKey, Table } from './table.ts';

/** DynamoDB's limit on a sort key. */
const SORT_KEY_BYTES = 1024;
const QUERIES_AT_ONCE = 8;

type Identity = Pick<Score, 'term' | 'teacher' | 'section'>;

/** Keeps users' text from being read as the separator. */
const part = (text: string) => text.replaceAll('%', '%25').replaceAll('#', '%23');
const partition = ({ programme, run }: RunRef, term: string) => `${SCORES}${programme}#${run}#${part(term)}`;
const teacherPrefix = (teacher: string) => `${part(teacher)}#`;
const sortKey = ({ teacher, section }: Identity) => teacherPrefix(teacher) + part(section);
const keyOf = (ref: RunRef, score: Identity): ItemKey => ({ pk: partition(ref, score.term), sk: sortKey(score) });

export function fitsInKey(evaluation: Identity): boolean {
  return Math.max(Buffer.byteLength(sortKey(evaluation)), Buffer.byteLength(part(evaluation.term))) <= SORT_KEY_BYTES;
}

export function writeScores(table: Table, ref: RunRef, scores: Score[]): Promise<void> {
  return table.putAll(scores.map((score) => ({ key: keyOf(ref, score), content: score })));
}

export function deleteScores(table: Table, ref: RunRef, evaluations: Identity[]): Promise<void> {
  return table.deleteAll(evaluations.map((evaluation) => keyOf(ref, evaluation)));
}

/** The published scores as of one state, by term, teacher and section. */
export async function publishedScores(
  table: Table,
  state: ProgrammeState,
  only: { term?: string; teacher?: string } = {},
): Promise<Score[]> {
  const runs = new Map(state.terms.map(({ term, run }) => [term, run]));
  const terms = inTimeOrder(runs.keys(), {}).filter((term) => (only.term ?? term) === term);
  const prefix = only.teacher === undefined ? undefined : teacherPrefix(only.teacher);
  const byTerm = await pMap(
    terms,
    async (term) => {
      const run = runs.get(term);
      const scores = run ? await table.query<Score>(partition({ programme: state.programme, run }, term), prefix) : [];
      return scores.sort((a, b) => compareText(a.teacher, b.teacher) || compareText(a.section, b.section));
    },
    { concurrency: QUERIES_AT_ONCE },
  );
  return byTerm.flat();
}
