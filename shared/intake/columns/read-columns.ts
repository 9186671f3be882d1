import { unique } from '../../domain/common/collections.ts';
import { quoted } from '../../domain/common/names.ts';
import { fieldsOfFileName, stemOf, teacherOfFolder } from '../files/file-name.ts';
import { Findings } from '../files/findings.ts';
import type { OpenedFile } from '../files/open.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { Cells } from '../tables/cells.ts';
import { columnOf } from '../tables/column.ts';
import { missingTeacher, readTable } from '../tables/read-table.ts';
import type { Table } from '../tables/table.ts';
import { foldAnswerCounts } from './answer-counts.ts';
import { findKeys, type Keys, namedColumns } from './keys.ts';
import { pivotWider } from './pivot.ts';
import { mergeRenumbered } from './renumbered.ts';
import { findRoles, type Roles } from './roles.ts';
import { teachersToRows } from './teacher-headers.ts';

/** A file as a table with a column per indicator, and what each column is for. */
export interface FileColumns {
  table: Table;
  cells: Cells;
  roles: Roles;
}

/** Brings a table of any shape to one with a column per question. */
function reshape(written: Table, term: string): Table {
  // Problems are discarded here, since the keys are looked for again in the reshaped table.
  const keysOf = (table: Table) => findKeys({ ...table, findings: new Findings('') }, term);
  const { headerPattern } = written.settings;
  const byTeacher =
    headerPattern && keysOf(written).teacher.length === 0 ? teachersToRows(written, headerPattern) : written;
  const keys = keysOf(byTeacher);
  const { table, value, frequency } = foldAnswerCounts(byTeacher, keys, new Cells(byTeacher));
  if (keys.question && value) return pivotWider(table, keysOf(table), { question: keys.question, value, frequency });
  if ((['question', 'value'] as const).some((role) => namedColumns(table, role).length > 0))
    table.findings.add({ cause: 'a row per question needs both a question and a value column, with values' });
  return table;
}

/** Fills the roles that have no column with what the file's name says. */
function withFileName(table: Table, keys: Keys): Keys {
  const fields = fieldsOfFileName(table.findings.file, table.settings);
  if (keys.teacher.length > 0 && teacherOfFolder(table.findings.file)) {
    table.findings.stop({
      column: keys.teacher[0].name,
      cause: 'the file names its own teachers, so send it without --teacher',
    });
  }
  // Under --teacher, a file that names no class is a section of its own, so that it replaces no other file.
  if (teacherOfFolder(table.findings.file) && keys.course.length === 0 && !fields.course)
    fields.section ??= stemOf(table.findings.file);
  const taken: string[] = [];
  const from = (field: keyof typeof fields) => {
    const text = fields[field];
    if (text) taken.push(field);
    return text ? columnOf("the file's name", table.rows, () => text) : undefined;
  };
  const filled = {
    ...keys,
    teacher: keys.teacher.length > 0 ? keys.teacher : [from('teacher') ?? []].flat(),
    course: keys.course.length > 0 ? keys.course : [from('course') ?? []].flat(),
    section: keys.section ?? from('section'),
    department: keys.department ?? from('department'),
    ...(!keys.term && (fields.term ? { term: from('term'), year: from('year') } : { term: from('year') })),
  };
  if (taken.length > 0) table.findings.notes.push(`Taken from the file's name: ${taken.join(', ')}.`);
  return filled;
}

function reportNoIndicators({ findings, settings }: Table, { shown }: Roles): void {
  const ignored = shown.filter(({ reason }) => reason).map(({ column, reason }) => `"${column}" (${reason})`);
  const passed = ignored.length > 0 ? `; passed over: ${unique(ignored).slice(0, 10).join(', ')}` : '';
  const cause =
    settings.listed.length > 0
      ? `the programme names ${quoted(settings.listed, 20)} for indicators, but the file has no such column`
      : `no column of numbers or answers can serve as an indicator${passed}`;
  findings.add({ cause }, 'no indicators');
}

/** `teacher` says whether the file must say whom it is about, in a column, its headers or its name. */
export function readColumns(
  file: OpenedFile,
  settings: IntakeSettings,
  term: string,
  teacher: 'required' | 'optional',
): FileColumns {
  const isElsewhere = settings.headerPattern || fieldsOfFileName(file.name, settings).teacher;
  const table = mergeRenumbered(reshape(readTable(file, settings, isElsewhere ? 'optional' : teacher), term));
  const keys = withFileName(table, { ...findKeys(table, term), question: undefined, value: undefined });
  if (teacher === 'required' && keys.teacher.length === 0)
    table.findings.stop(missingTeacher(file.tableFile, settings));
  const cells = new Cells(table);
  const roles = findRoles(table, keys, cells);
  const isRated = roles.rating || roles.ratings.length > 0;
  // A file that counts its students is a survey, even if none of its questions is known.
  if (
    roles.indicators.length === 0 &&
    (roles.kind === 'indicators' ||
      (roles.responses && settings.listed.length > 0 && roles.shown.some(({ reason }) => reason)))
  )
    reportNoIndicators(table, roles);
  if (roles.kind === 'ratings' && !isRated)
    table.findings.add({ cause: 'the file has no column of ratings; name it under columns.rating' });
  return { table, cells, roles };
}
