import { writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { counted } from '../../shared/domain/counts.ts';
import { Rejection } from '../../shared/domain/rejection.ts';
import type { Score } from '../../shared/domain/score.ts';
import { publishedScores } from '../../shared/store/score-items.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { print, table } from '../print.ts';
import { publishedRun, withProgramme } from '../session.ts';

const SHOWN = ['teacher', 'section', 'term', 'score', 'low', 'high', 'grade', 'rating', 'method', 'status'] as const;

const WRITERS = new Map<string, (scores: Score[]) => Promise<string | Uint8Array>>([
  ['csv', async (scores) => (await import('../../shared/views/exports/scores-csv.ts')).scoresCsv(scores)],
  ['xlsx', async (scores) => (await import('../../shared/views/exports/scores-xlsx.ts')).scoresXlsx(scores)],
  ['json', async (scores) => `${JSON.stringify(scores, null, 2)}\n`],
]);

interface Options extends StateOptions {
  term?: string;
  department?: string;
  teacher?: string;
  format?: string;
  out?: string;
}

function readScores(options: Options): Promise<Score[]> {
  const { term, department } = options;
  const teacher = options.teacher?.normalize();
  return withProgramme(options, async ({ store, head }) => {
    if (term !== undefined) publishedRun(head, term);
    const found = await publishedScores(store.table, head, { term, teacher });
    return department === undefined ? found : found.filter((score) => score.department === department.normalize());
  });
}

export async function scores(options: Options): Promise<void> {
  const { out, json } = options;
  const format = options.format ?? (json ? 'json' : out && extname(out).slice(1).toLowerCase());
  const write = WRITERS.get(format ?? '');
  if (out !== undefined && !write) throw new Rejection('End --out in .csv, .xlsx or .json, or give --format.');
  if (out === undefined && format === 'xlsx') throw new Rejection('A workbook needs --out.');
  const found = await readScores(options);
  if (!write) {
    const rows = found.map((score) => SHOWN.map((column) => score[column]));
    return print(found.length > 0 ? table(SHOWN, rows) : 'No published score matches.');
  }
  if (out === undefined) return void process.stdout.write(await write(found));
  makeFolder(dirname(out));
  writeFileSync(out, await write(found));
  process.stderr.write(`Wrote ${counted(found.length, 'score')}.\n`);
}
