/** A term's comments, in artifacts of their own. They are spread over shards, so that one teacher's are quick to read. */
import pMap from 'p-map';
import * as z from 'zod/mini';
import { type Comment, compareComments, type StoredComment } from '../../domain/comment.ts';
import { unique } from '../../domain/common/collections.ts';
import { sha256 } from '../../domain/common/hash.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import type { Artifacts } from '../artifacts.ts';
import { artifactKind, freeText, teacherId } from '../schemas/kind.ts';
import { TRANSFERS_AT_ONCE } from '../term-data.ts';

const COMMENTS_PER_SHARD = 1000;

export const COMMENT_INDEX = artifactKind<{ shards: number }>({
  name: 'shards',
  personal: 'none',
  schema: z.object({ shards: z.number() }),
});

export const COMMENTS = artifactKind<StoredComment[]>({
  name: 'comments',
  personal: 'marked',
  schema: z.array(
    z.object({
      id: z.string(),
      teacher: teacherId,
      section: z.string(),
      term: z.string(),
      question: z.string(),
      text: freeText,
    }),
  ),
});

const shardOf = (teacher: TeacherId, shards: number) =>
  Number.parseInt(sha256(teacherKey(teacher)).slice(0, 8), 16) % shards;

/** Students who wrote the same words are told apart by a count. */
function withIds(comments: readonly Comment[]): StoredComment[] {
  const copies = new Map<string, number>();
  return comments.map((comment) => {
    const content = JSON.stringify([
      comment.term,
      teacherKey(comment.teacher),
      comment.section,
      comment.question,
      comment.text,
    ]);
    const copy = copies.get(content) ?? 0;
    copies.set(content, copy + 1);
    return { id: sha256(content + copy).slice(0, 16), ...comment };
  });
}

/** Stores nothing if there are no comments. */
export async function writeTermComments(artifacts: Artifacts, folder: string, comments: readonly Comment[]) {
  if (comments.length === 0) return;
  const shards = Math.ceil(comments.length / COMMENTS_PER_SHARD);
  const byTeacher = Map.groupBy(comments, ({ teacher }) => teacher);
  const teachersOf = Map.groupBy(byTeacher.keys(), (teacher) => shardOf(teacher, shards));
  const write = (shard: number) => {
    const own = (teachersOf.get(shard) ?? []).flatMap((teacher) => byTeacher.get(teacher) ?? []);
    return artifacts.write(COMMENTS.at(folder, shard), withIds(own.sort(compareComments)));
  };
  await pMap(Array(shards).keys(), write, { concurrency: TRANSFERS_AT_ONCE });
  await artifacts.write(COMMENT_INDEX.at(folder), { shards });
}

/** All of a term's comments, or those about some teachers. */
export async function readTermComments(artifacts: Artifacts, folder: string, teachers?: readonly TeacherId[]) {
  const { shards = 0 } = (await artifacts.find(COMMENT_INDEX.at(folder))) ?? {};
  if (shards === 0) return [];
  const wanted = teachers ? unique(teachers.map((teacher) => shardOf(teacher, shards))) : Array(shards).keys();
  const read = await pMap(wanted, (shard) => artifacts.read(COMMENTS.at(folder, shard)), {
    concurrency: TRANSFERS_AT_ONCE,
  });
  const keys = teachers && new Set(teachers.map(teacherKey));
  return read.flat().filter(({ teacher }) => keys?.has(teacherKey(teacher)) ?? true);
}
