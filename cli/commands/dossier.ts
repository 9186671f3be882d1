import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dossierOf } from '../../shared/app/queries/pages/dossier.ts';
import { knownTeacher } from '../../shared/app/queries/pages/records.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import { offlinePage } from '../../shared/views/common/sheet.ts';
import { dossierPage } from '../../shared/views/dossier/page.ts';
import { dossierFile } from '../../shared/views/teacher/teacher-file.ts';
import type { StateOptions } from '../deployment.ts';
import { makeFolder } from '../files.ts';
import { print, printJson } from '../print.ts';
import { withProgramme } from '../session.ts';

export async function dossier(
  id: string,
  options: StateOptions & { from?: string; to?: string; out: string },
): Promise<void> {
  const { from, to, out } = options;
  const found = await withProgramme(options, async ({ store, state }) =>
    dossierOf(store, state, await knownTeacher(store, state, id), { from, to }),
  );
  if (!found) throw new Rejection(`"${id}" has no evaluation in those terms.`);
  makeFolder(out);
  const file = join(out, dossierFile(found.teacher));
  writeFileSync(file, offlinePage(dossierPage(found)));
  const terms = found.terms.map(({ term }) => term);
  if (options.json) printJson({ teacher: found.teacher, terms, file });
  else print(`Wrote the dossier of ${found.teacher}, over ${counted(terms.length, 'term')}, to ${file}.`);
}
