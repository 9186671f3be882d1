/** Scores in the table, where one teacher's can be read without the rest of their term. */
import pMap from 'p-map';
import * as z from 'zod/mini';
import { compareText } from '../domain/common/collections.ts';
import { sha256 } from '../domain/common/hash.ts';
import type { Evaluation } from '../domain/dataset.ts';
import type { TermRef } from '../domain/run/run.ts';
import type { Score } from '../domain/score.ts';
import { type TeacherId, teacherKey } from '../domain/teacher.ts';
import { itemKind } from './item-kind.ts';
import { SCORES } from './partitions.ts';
import { listRuns } from './run-records.ts';
import { evaluation as evaluationSchema } from './schemas/dataset.ts';
import { storedKind } from './schemas/kind.ts';
import { score as scoreSchema } from './schemas/score.ts';
import type { ItemKey, Table } from './table.ts';

/** DynamoDB's limit on a sort key. */
const SORT_KEY_BYTES = 1024;
const QUERIES_AT_ONCE = 16;

/** `evaluation` is JSON, which DynamoDB stores far more compactly than nested lists. */
type ScoreItem = Score & { evaluation: string };

type Identity = Pick<Score, 'term' | 'teacher' | 'section'>;

/** Keeps users' text from being read as the separator. */
export const escapeKey = (text: string) => text.replaceAll('%', '%25').replaceAll('#', '%23');

/** One partition takes 1,000 writes a second, so a hexadecimal digit spreads a term's teachers over sixteen. */
function partition({ programme, run, term }: TermRef, teacher: TeacherId): string {
  return `${SCORES}${programme}#${run}#${escapeKey(term)}#${sha256(teacherKey(teacher))[0]}`;
}

const sortKeyPrefix = (teacher: TeacherId) => `${escapeKey(teacherKey(teacher))}#`;
const sortKey = ({ teacher, section }: Identity) => sortKeyPrefix(teacher) + escapeKey(section);
const keyOf = (ref: TermRef, row: Identity): ItemKey => ({ pk: partition(ref, row.teacher), sk: sortKey(row) });

const EVALUATION = storedKind<Evaluation>({ name: 'evaluation', personal: 'marked', schema: evaluationSchema });

export const SCORE_ITEM = itemKind<ScoreItem>({
  name: 'score',
  personal: 'marked',
  schema: z.extend(scoreSchema, { evaluation: z.string() }),
  async find({ table }, programme, teacher) {
    const runs = await listRuns(table, programme);
    const refs = runs.flatMap(({ run, terms }) => terms.map((term) => ({ programme, run, term })));
    const inTerm = async (ref: TermRef) =>
      (await queryItems(table, ref, teacher)).map((content) => ({ key: keyOf(ref, content), content }));
    return (await pMap(refs, inTerm, { concurrency: QUERIES_AT_ONCE })).flat();
  },
});

async function queryItems(table: Table, ref: TermRef, teacher: TeacherId): Promise<ScoreItem[]> {
  return (await table.query(partition(ref, teacher), sortKeyPrefix(teacher))).map(SCORE_ITEM.check);
}

export function fitsInKey(evaluation: Identity): boolean {
  return [sortKey(evaluation), escapeKey(evaluation.term)].every((key) => Buffer.byteLength(key) <= SORT_KEY_BYTES);
}

export function writeScoreItems(table: Table, ref: TermRef, evaluations: Evaluation[], scores: Score[]): Promise<void> {
  return table.putAll(
    scores.map((score, i) => ({
      key: keyOf(ref, score),
      content: { ...score, evaluation: JSON.stringify(evaluations[i]) },
    })),
  );
}

/** A teacher's rows of one term, by section. `ref` names the run that scored them. */
export async function readScoreItems(table: Table, ref: TermRef, teacher: TeacherId) {
  const items = await queryItems(table, ref, teacher);
  return items
    .sort((a, b) => compareText(a.section, b.section))
    .map(({ evaluation, ...score }) => ({ evaluation: EVALUATION.check(JSON.parse(evaluation)), score }));
}
