import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import { DEFAULT_PROGRAMME } from '../../domain/programme/programme.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { readColumns } from '../columns/read-columns.ts';
import { isBlank } from '../columns/roles.ts';
import type { OpenedFile } from '../files/open.ts';
import { intakeSettings } from '../programme/settings.ts';
import { readTable } from '../tables/table.ts';
import { variesWithin } from '../values/duplicates.ts';
import { groupRows } from '../values/groups.ts';
import { COURSE_HEADERS, likelyTeacher, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';

function guessTeacher(file: OpenedFile): string {
  const { columns } = readTable(file, intakeSettings(DEFAULT_PROGRAMME), 'optional');
  const names = columns.map(({ name }) => name).filter(Boolean);
  const usual = USUAL_HEADERS.teacher.flatMap((usualKey) => columns.filter(({ key }) => key === usualKey));
  const teacher = usual[0]?.name ?? likelyTeacher(names);
  if (teacher) return teacher;
  const cause = `no column looks like the teacher's; name it with --teacher. The columns are ${quoted(names, 20)}`;
  throw new Rejection([{ file: file.name, cause }]);
}

/** Guesses roles that a run never assumes. The draft states them, for a person to check. */
export function guessColumns(file: OpenedFile, given: Pick<Columns, 'teacher'>): Columns {
  const teacher = given.teacher ?? guessTeacher(file);
  const settings = intakeSettings({ ...DEFAULT_PROGRAMME, columns: { teacher } });
  const { table, roles } = readColumns(file, settings, UNDATED, 'required');
  const [course] = COURSE_HEADERS.flatMap((usual) =>
    table.columns.filter((column) => column.key === usual && column !== roles.teacher && !isBlank(column)),
  );
  if (!course) return { teacher };
  if (!roles.section) return { teacher, section: course.name };
  const isNeeded = variesWithin(groupRows(table, roles, UNDATED), (row) => course.code(row));
  return isNeeded ? { teacher, course: course.name } : { teacher };
}
