import { writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { listScores, type ScoreFilter } from '../../shared/app/queries/scores.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { Score } from '../../shared/domain/score.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { print, table } from '../print.ts';
import { withProgramme } from '../session.ts';

const SHOWN = ['teacher', 'section', 'term', 'score', 'low', 'high', 'grade', 'rating', 'method', 'status'] as const;

const WRITERS = new Map<string, (scores: Score[]) => Promise<string | Uint8Array>>([
  ['csv', async (scores) => (await import('../../shared/views/exports/scores-csv.ts')).scoresCsv(scores)],
  ['xlsx', async (scores) => (await import('../../shared/views/exports/scores-xlsx.ts')).scoresXlsx(scores)],
  ['json', async (scores) => `${JSON.stringify(scores, null, 2)}\n`],
]);

interface Options extends StateOptions, ScoreFilter {
  format?: string;
  out?: string;
}

export async function scores(options: Options): Promise<void> {
  const { out, json } = options;
  const format = options.format ?? (json ? 'json' : out && extname(out).slice(1).toLowerCase());
  const write = WRITERS.get(format ?? '');
  if (out !== undefined && !write) throw new Rejection('End --out in .csv, .xlsx or .json, or give --format.');
  if (out === undefined && format === 'xlsx') throw new Rejection('A workbook needs --out.');
  const found = await withProgramme(options, ({ store, head }) => listScores(store, head, options));
  if (!write) {
    const rows = found.map((score) => SHOWN.map((column) => score[column]));
    return print(found.length > 0 ? table(SHOWN, rows) : 'No published score matches.');
  }
  if (out === undefined) return void process.stdout.write(await write(found));
  makeFolder(dirname(out));
  writeFileSync(out, await write(found));
  process.stderr.write(`Wrote ${counted(found.length, 'score')}.\n`);
}
