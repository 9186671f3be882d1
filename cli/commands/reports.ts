import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TeacherPage } from '../../shared/analysis/feedback/teacher-page.ts';
import { departmentPackOf, departmentsOf } from '../../shared/app/queries/pages/department-pack.ts';
import { teacherPageOf } from '../../shared/app/queries/pages/teacher-page.ts';
import { allTeacherPages, termTeachers } from '../../shared/app/queries/pages/term-pages.ts';
import { chooseTerm } from '../../shared/app/queries/published-terms.ts';
import { publishedTerms } from '../../shared/app/queries/terms.ts';
import { unique } from '../../shared/domain/common/collections.ts';
import { counted } from '../../shared/domain/common/counts.ts';
import { quoted } from '../../shared/domain/common/names.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { TermRef } from '../../shared/domain/run/run.ts';
import { requireTeacher, type TeacherId } from '../../shared/domain/teacher.ts';
import type { Term } from '../../shared/domain/term.ts';
import { offlinePage, type Sheet } from '../../shared/views/common/sheet.ts';
import { packPage } from '../../shared/views/pack/page.ts';
import { teacherPage } from '../../shared/views/teacher/page.ts';
import { packFile, teacherReportFile } from '../../shared/views/teacher/teacher-file.ts';
import type { StateOptions } from '../deployment.ts';
import { makeTermFolder, writeIndex } from '../page-folder.ts';
import { print, printJson } from '../print.ts';
import { type Session, withProgramme } from '../session.ts';

const DEPARTMENTS_NAMED = 30;

interface Options extends StateOptions {
  term?: string;
  teacher?: string[];
  department?: string[];
  out: string;
}

async function* pagesOf({ store, state }: Session, ref: TermRef, only?: TeacherId[]): AsyncIterable<TeacherPage> {
  for (const teacher of only ?? []) {
    const page = await teacherPageOf(store, state, teacher, { term: ref.term });
    if (page) yield page;
  }
  if (!only) yield* allTeacherPages(store, state, ref);
}

async function requirePack({ store, state }: Session, term: Term, department: string) {
  const pack = await departmentPackOf(store, state, department, { term });
  if (pack) return pack;
  const known = await departmentsOf(store, state, term);
  const others = known.length > 0 ? `It has ${quoted(known, DEPARTMENTS_NAMED)}.` : 'Its files name none.';
  throw new Rejection(`${term} has no department "${department}". ${others}`);
}

async function writeReports(session: Session, options: Options) {
  const { store, state } = session;
  const ref = chooseTerm(publishedTerms(state), options.term);
  const { term } = ref;
  const teachers = await termTeachers(store, state, ref);
  const known = teachers.map(({ teacher }) => teacher);
  const only = options.teacher?.map((id) => requireTeacher(id, known, `${term} has no teacher "${id}".`));
  const wanted = await Promise.all((options.department ?? []).map((name) => requirePack(session, term, name)));

  const folder = makeTermFolder(options.out, term);
  const write = (file: string, sheet: Sheet) => {
    writeFileSync(join(folder, file), offlinePage(sheet));
    return join(folder, file);
  };
  const files: string[] = [];
  for await (const page of pagesOf(session, ref, only && unique(only))) {
    files.push(write(teacherReportFile(page.teacher), teacherPage(page)));
  }
  const packs = unique(wanted.map((pack) => write(packFile(pack.department), packPage(pack))));
  return { term, folder, files, packs, index: writeIndex(folder, teachers) };
}

export async function reports(options: Options): Promise<void> {
  const written = await withProgramme(options, (session) => writeReports(session, options));
  if (options.json) return printJson(written);
  const { term, folder, files, packs } = written;
  print(`Wrote ${counted(files.length, 'page')} for ${term} to ${folder}. index.csv says whose each is.`);
  for (const pack of packs) print(`Wrote ${pack}.`);
}
