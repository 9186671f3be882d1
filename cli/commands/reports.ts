import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadResults } from '../../shared/app/queries/results.ts';
import { counted } from '../../shared/domain/counts.ts';
import { Rejection } from '../../shared/domain/rejection.ts';
import { publishedScores } from '../../shared/store/score-items.ts';
import { teacherReports } from '../../shared/views/teacher/teacher-reports.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { print, printJson } from '../print.ts';
import { publishedRun, withProgramme } from '../session.ts';

export async function reports(
  options: StateOptions & { term?: string; teacher?: string[]; out: string },
): Promise<void> {
  const only = options.teacher?.map((id) => id.normalize());
  const { results, term, history } = await withProgramme(options, async ({ store, head }) => {
    const history = await publishedScores(store.table, head);
    const term = options.term ?? history.at(-1)?.term;
    if (term === undefined) throw new Rejection('Nothing is published yet.');
    return { results: await loadResults(store.artifacts, publishedRun(head, term)), term, history };
  });
  const stranger = only?.find((id) => !history.some((score) => score.term === term && score.teacher === id));
  if (stranger !== undefined) throw new Rejection(`${term} has no teacher "${stranger}".`);
  makeFolder(options.out);
  const files: string[] = [];
  for (const { file, html } of teacherReports(results, term, history, only)) {
    files.push(join(options.out, file));
    writeFileSync(join(options.out, file), html);
  }
  if (options.json) printJson({ term, files });
  else print(`Wrote ${counted(files.length, 'page')} for ${term} to ${options.out}.`);
}
