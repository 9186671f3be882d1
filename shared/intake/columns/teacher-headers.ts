import { counted } from '../../domain/common/counts.ts';
import { nameKey } from '../../domain/common/names.ts';
import { matchPattern } from '../../domain/programme/pattern.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { MAX_CELLS } from '../files/limits.ts';
import { namedKeys } from '../programme/settings.ts';
import { Column, columnOf } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';

/**
 * Turns a table whose headers name a question and a teacher into one with a row for each teacher whom a student
 * answered about. The other columns are repeated on each. A table without such headers stays as it is.
 */
export function teachersToRows(table: Table, pattern: string): Table {
  const { listed, columns: roles } = table.settings;
  const [ignored, named] = [new Set(roles.ignore?.map(nameKey)), namedKeys(table.settings)];
  const fitting = table.columns
    .filter(({ key }) => !ignored.has(key))
    .flatMap((column) => {
      const { question, teacher } = matchPattern(pattern, column.name) ?? {};
      return question && teacher ? [{ column, question, teacher }] : [];
    });
  // Where the programme lists its questions, a header such as "Course [Workload]" names no teacher.
  const known = new Set(
    fitting
      .filter(({ question }) => listed.length === 0 || named.has(nameKey(question)))
      .map(({ teacher }) => teacherKey(teacher)),
  );
  const asked = fitting.filter(({ teacher }) => known.has(teacherKey(teacher)));
  if (asked.length === 0) return table;
  const teachers = [...Map.groupBy(asked, ({ teacher }) => teacherKey(teacher)).values()];
  const questions = new Map(asked.map(({ question }) => [nameKey(question), new Column(question)]));
  const origins: { row: number; columns: typeof asked }[] = [];
  for (let row = 0; row < table.rows; row++) {
    for (const columns of teachers) {
      if (columns.some(({ column }) => column.text(row).trim())) origins.push({ row, columns });
    }
  }
  const others = table.columns.filter((column) => !asked.some((one) => one.column === column));
  if (origins.length * (others.length + questions.size) > MAX_CELLS)
    table.findings.stop({ cause: `there are more than ${counted(MAX_CELLS, 'cell')}; split the file` });
  for (const columns of teachers) {
    for (const [, [, second]] of Map.groupBy(columns, ({ question }) => nameKey(question))) {
      if (second) table.findings.add({ column: second.column.name, cause: 'two columns have this header; rename one' });
    }
  }
  const questionOf = new Map(asked.map(({ column, question }) => [column, questions.get(nameKey(question))]));
  origins.forEach(({ row, columns }, at) => {
    for (const { column } of columns) questionOf.get(column)?.copy(at, column, row);
  });
  const repeated = (column: Column) => {
    const copy = Object.assign(new Column(column.name), { isShared: true });
    for (const [at, { row }] of origins.entries()) copy.copy(at, column, row);
    return copy;
  };
  table.findings.notes.push(`The headers name ${counted(teachers.length, 'teacher')}, as in "${pattern}".`);
  return {
    ...table,
    rows: origins.length,
    columns: [
      columnOf('teacher', origins.length, (at) => origins[at].columns[0].teacher),
      ...others.map(repeated),
      ...questions.values(),
    ],
    sheet: repeated(table.sheet),
    place(at, wanted) {
      const { row, columns } = origins[at] ?? origins[0];
      return table.place(row, columns.find(({ column }) => questionOf.get(column) === wanted)?.column ?? wanted);
    },
  };
}
