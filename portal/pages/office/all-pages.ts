/** Every teacher's page of a term in one archive, for an office that hands them out itself. */
import { zipSync } from 'fflate';
import { allTeacherPages, termTeachers } from '../../../shared/app/queries/pages/term-pages.ts';
import { whole } from '../../../shared/domain/common/counts.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { offlinePage } from '../../../shared/views/common/sheet.ts';
import { teacherPage } from '../../../shared/views/teacher/page.ts';
import { pageIndexCsv } from '../../../shared/views/teacher/page-index.ts';
import { teacherReportFile, termFolderName } from '../../../shared/views/teacher/teacher-file.ts';
import type { Route } from '../../core/route.ts';
import { publishedTerm } from '../common/lookup.ts';

/** The archive is made in memory, within one request. */
const MAX_TEACHERS = 5000;

export const allPagesRoute: Route = {
  path: '/pages',
  rule: 'office',
  async show(visit) {
    const [{ store, state }, ref] = [visit, publishedTerm(visit)];
    const teachers = await termTeachers(store, state, ref);
    if (teachers.length > MAX_TEACHERS) {
      throw new Rejection(
        `One download takes ${whole(MAX_TEACHERS)} teachers at most. The command “lectern reports” writes any number.`,
      );
    }
    const files: Record<string, Uint8Array> = { 'index.csv': Buffer.from(pageIndexCsv(teachers)) };
    for await (const page of allTeacherPages(store, state, ref)) {
      files[teacherReportFile(page.teacher)] = Buffer.from(offlinePage(teacherPage(page)));
    }
    const download = {
      name: `${termFolderName(ref.term)}.zip`,
      type: 'application/zip',
      bytes: zipSync(files, { level: 1 }),
    };
    return { download, recorded: { action: 'downloaded all teachers’ pages', term: ref.term } };
  },
};
