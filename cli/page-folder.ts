/** A folder per term, with each teacher's page and an index of them. */
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import type { Reader } from '../shared/app/queries/pages/records.ts';
import { type TermTeacher, termTeachers } from '../shared/app/queries/pages/term-pages.ts';
import type { RunRef } from '../shared/domain/run/run.ts';
import type { Term } from '../shared/domain/term.ts';
import { runKeys } from '../shared/store/keys.ts';
import { readProgrammeState } from '../shared/store/programme-state.ts';
import { pageIndexCsv } from '../shared/views/teacher/page-index.ts';
import { isTeacherReportFile, teacherReportFile, termFolderName } from '../shared/views/teacher/teacher-file.ts';
import { makeFolder } from './files.ts';

const DOWNLOADS_AT_ONCE = 16;

export function makeTermFolder(out: string, term: Term): string {
  const folder = join(out, termFolderName(term));
  makeFolder(folder);
  return folder;
}

/** Removes the pages of anyone who is not among the term's `teachers`, and lists the others in index.csv. */
export function writeIndex(folder: string, teachers: readonly TermTeacher[]): string {
  const current = new Set(teachers.map(({ teacher }) => teacherReportFile(teacher)));
  // Some file systems give names back with their accents decomposed.
  const stale = readdirSync(folder).filter((file) => isTeacherReportFile(file) && !current.has(file.normalize('NFC')));
  for (const file of stale) rmSync(join(folder, file));
  const index = join(folder, 'index.csv');
  writeFileSync(
    index,
    pageIndexCsv(teachers.filter(({ teacher }) => existsSync(join(folder, teacherReportFile(teacher))))),
  );
  return index;
}

/** Copies the pages that a run wrote for `terms`. */
export async function downloadPages(store: Reader, ref: RunRef, terms: readonly Term[], out: string): Promise<void> {
  const state = await readProgrammeState(store.table, ref.programme);
  for (const term of terms) {
    const folder = makeTermFolder(out, term);
    const teachers = await termTeachers(store, state, { programme: ref.programme, run: ref.run, term });
    const copy = async ({ teacher }: TermTeacher) => {
      const file = teacherReportFile(teacher);
      const bytes = await store.artifacts.objects.get(runKeys(ref).teacherReport(`${termFolderName(term)}/${file}`));
      if (!bytes) throw new Error(`Run ${ref.run} left one teacher without a page.`);
      writeFileSync(join(folder, file), bytes);
    };
    await pMap(teachers, copy, { concurrency: DOWNLOADS_AT_ONCE });
    writeIndex(folder, teachers);
  }
}
