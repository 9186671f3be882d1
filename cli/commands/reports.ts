import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { teacherPagesOf } from '../../shared/app/queries/teacher-pages.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { teacherPage } from '../../shared/views/teacher/page.ts';
import { teacherReportFile } from '../../shared/views/teacher/teacher-file.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { print, printJson } from '../print.ts';
import { withProgramme } from '../session.ts';

export async function reports(
  options: StateOptions & { term?: string; teacher?: string[]; out: string },
): Promise<void> {
  const { term, pages } = await withProgramme(options, ({ store, head }) =>
    teacherPagesOf(store, head, { term: options.term, teachers: options.teacher }),
  );
  makeFolder(options.out);
  const files: string[] = [];
  for (const page of pages) {
    const file = join(options.out, teacherReportFile(page.teacher));
    writeFileSync(file, teacherPage(page));
    files.push(file);
  }
  if (options.json) printJson({ term, files });
  else print(`Wrote ${counted(files.length, 'page')} for ${term} to ${options.out}.`);
}
