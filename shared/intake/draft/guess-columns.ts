import { type InputFile, UNDATED } from '../../domain/dataset.ts';
import { quoted } from '../../domain/names.ts';
import { type Columns, DEFAULT_PROGRAMME } from '../../domain/programme.ts';
import { Rejection } from '../../domain/rejection.ts';
import { readColumns } from '../columns/read-columns.ts';
import { isBlank } from '../columns/roles.ts';
import { COURSE_HEADERS, likelyTeacher, USUAL_HEADERS } from '../columns/usual-headers.ts';
import { intakeSettings } from '../programme/settings.ts';
import { readTable } from '../tables/table.ts';
import { groupRows } from '../values/groups.ts';
import { variesWithin } from '../values/repeats.ts';

async function guessTeacher(file: InputFile): Promise<string> {
  const { columns } = await readTable(file, intakeSettings(DEFAULT_PROGRAMME), 'optional');
  const names = columns.map(({ name }) => name).filter(Boolean);
  const usual = USUAL_HEADERS.teacher.flatMap((usualKey) => columns.filter(({ key }) => key === usualKey));
  const teacher = usual[0]?.name ?? likelyTeacher(names);
  if (teacher) return teacher;
  const cause = `no column looks like the teacher's; name it with --teacher. The columns are ${quoted(names, 20)}`;
  throw new Rejection([{ file: file.name, cause }]);
}

/** The roles that a reader would not take for granted, but that a draft may propose for a person to check. */
export async function guessColumns(file: InputFile, given: Pick<Columns, 'teacher'>): Promise<Columns> {
  const teacher = given.teacher ?? (await guessTeacher(file));
  const settings = intakeSettings({ ...DEFAULT_PROGRAMME, columns: { teacher } });
  const { table, roles } = await readColumns(file, settings, UNDATED, 'required');
  const [course] = COURSE_HEADERS.flatMap((usual) =>
    table.columns.filter((column) => column.key === usual && column !== roles.teacher && !isBlank(column)),
  );
  if (!course) return { teacher };
  if (!roles.section) return { teacher, section: course.name };
  const isNeeded = variesWithin(groupRows(table, roles, UNDATED), (row) => course.code(row));
  return isNeeded ? { teacher, course: course.name } : { teacher };
}
