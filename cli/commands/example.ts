import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { exportCsv } from '../../shared/views/exports/csv.ts';
import { staffRoster, surveyExport, TERMS, withTypo } from '../example/college.ts';
import { makeFolder } from '../files.ts';
import { print, printJson } from '../print.ts';

export function example(folder: string, options: { json?: boolean }): void {
  const latest = TERMS[TERMS.length - 1];
  const files = [
    ...TERMS.map((term) => ({ name: `${term}.csv`, table: surveyExport(term) })),
    { name: `${latest}-first-try.csv`, table: withTypo(surveyExport(latest)) },
    { name: 'staff.csv', table: staffRoster() },
  ].map(({ name, table }) => ({ path: join(folder, name), text: exportCsv(table) }));
  makeFolder(folder);
  const other = files.find(({ path, text }) => existsSync(path) && readFileSync(path, 'utf8') !== text);
  if (other) throw new Rejection(`${other.path} exists already. Give another folder.`);
  for (const { path, text } of files) writeFileSync(path, text);
  const paths = files.map(({ path }) => path);
  if (options.json) printJson({ files: paths });
  else print(`Wrote the files of a generated college:\n${paths.map((path) => `  ${path}`).join('\n')}`);
}
