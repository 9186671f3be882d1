import pMap from 'p-map';
import * as z from 'zod/mini';
import { compareText } from '../../domain/common/collections.ts';
import { sha256 } from '../../domain/common/hash.ts';
import type { TermRef } from '../../domain/run/run.ts';
import type { Standing } from '../../domain/standing.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import { itemKind } from '../item-kind.ts';
import { runKeys } from '../keys.ts';
import { listRuns } from '../run-records.ts';
import { teacherId } from '../schemas/kind.ts';
import type { ItemKey, Table } from '../table.ts';
import { STANDINGS } from './partition.ts';

/** One partition takes 1,000 writes a second, so a term's rows are spread over several. */
const SHARDS = 8;
const READS_AT_ONCE = 8;

const partition = ({ programme, run, term }: TermRef, shard: number) =>
  `${STANDINGS}${programme}#${run}#${shard}#${term}`;

function keyOf(ref: TermRef, teacher: TeacherId): ItemKey {
  const key = teacherKey(teacher);
  return { pk: partition(ref, Number.parseInt(sha256(key).slice(0, 2), 16) % SHARDS), sk: key };
}

const optionalNumber = z.nullable(z.number());

export const STANDING = itemKind<Standing>({
  name: 'standing row',
  personal: 'marked',
  schema: z.object({
    teacher: teacherId,
    term: z.string(),
    department: z.string(),
    terms: z.number(),
    sections: z.number(),
    responses: optionalNumber,
    standing: z.number(),
    low: optionalNumber,
    high: optionalNumber,
    expected: optionalNumber,
    comparison: z.nullable(z.enum(['above', 'below', 'in line'])),
    change: z.nullable(z.enum(['higher', 'lower', 'steady'])),
  }),
  async find({ artifacts, table }, programme, teacher) {
    const ofRun = async ({ run }: { run: string }) => {
      const found = [];
      for (const term of (await artifacts.find(runKeys({ programme, run }).manifest))?.terms ?? []) {
        const key = keyOf({ programme, run, term }, teacher);
        const content = await table.get<Standing>(key);
        if (content) found.push({ key, content });
      }
      return found;
    };
    return (await pMap(await listRuns(table, programme), ofRun, { concurrency: READS_AT_ONCE })).flat();
  },
});

export function writeStandings(table: Table, ref: TermRef, standings: Standing[]): Promise<void> {
  return table.putAll(standings.map((content) => ({ key: keyOf(ref, content.teacher), content })));
}

export async function readStanding(table: Table, ref: TermRef, teacher: TeacherId): Promise<Standing | undefined> {
  const content = await table.get(keyOf(ref, teacher));
  return content === undefined ? undefined : STANDING.check(content);
}

/** By teacher. */
export async function readStandings(table: Table, ref: TermRef): Promise<Standing[]> {
  const shards = await Promise.all(Array.from({ length: SHARDS }, (_, shard) => table.query(partition(ref, shard))));
  return shards
    .flat()
    .map(STANDING.check)
    .sort((a, b) => compareText(a.teacher, b.teacher));
}
