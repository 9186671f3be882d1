import { compareText, unique } from '../../domain/common/collections.ts';
import { counted } from '../../domain/common/counts.ts';
import { nameKey, some } from '../../domain/common/names.ts';
import type { Person } from '../../domain/roster.ts';
import { teacherKey } from '../../domain/teacher.ts';
import type { Roles } from '../columns/roles.ts';
import type { RosterColumns } from '../columns/roster-columns.ts';
import { MAX_PEOPLE } from '../files/limits.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { keyReader, NO_TEACHER } from './groups.ts';
import { labelsOf, oneSpelling } from './labels.ts';

const EMAIL = /^[^\s@,;<>]+@[^\s@,;<>]+$/;
const YES = /^(y|yes|true|x|1|✓|✔|chair|head|是)$/i;
const NO = /^(|n|no|false|0|否)$/i;

type Entry = Omit<Person, 'chairs'> & { row: number; chair: string };

function textReader(given: Column[] | Column = []): (row: number) => string {
  const columns = [given].flat();
  const labels = columns.map(labelsOf);
  return (row) =>
    columns
      .map((column, i) => labels[i][column.code(row)])
      .filter(Boolean)
      .join(' ');
}

function entriesOf(table: Table, roles: Roles, roster: RosterColumns): Entry[] {
  const teacherOf = keyReader(table, 'teacher', roles.teacher);
  const [name, email, chair, department, ...attributes] = [
    roster.name,
    roster.email,
    roster.chair,
    roles.department,
    ...roles.audit,
  ].map(textReader);
  const entries = Array.from({ length: table.rows }, (_, row) => ({
    row,
    teacher: teacherOf(row),
    name: name(row),
    email: email(row).replace(/^mailto:|^.*<(?=.*>$)|>$/gi, ''),
    department: department(row),
    chair: chair(row),
    attributes: attributes.map((read) => read(row)),
  }));
  for (const { row, teacher } of entries) {
    if (!teacher) table.findings.add({ ...table.place(row, roles.teacher[0]), cause: NO_TEACHER }, 'no teacher');
  }
  const spell = oneSpelling(unique(entries.map((entry) => entry.department)));
  return entries.filter(({ teacher }) => teacher).map((entry) => ({ ...entry, department: spell(entry.department) }));
}

/** An email lets its owner see a teacher's pages, so it must be one address, and one person's. */
function checkEmails(table: Table, entries: Entry[], [column]: Column[]): void {
  const report = ({ row }: Entry, cause: string, kind = cause) =>
    table.findings.add({ ...table.place(row, column), cause }, kind);
  const given = entries.filter(({ email }) => email);
  for (const entry of given) if (!EMAIL.test(entry.email)) report(entry, 'this is not one email address');
  const [emailOf, teacherOf] = [
    ({ email }: Entry) => email.toLowerCase(),
    ({ teacher }: Entry): string => teacherKey(teacher),
  ];
  for (const [same, other, clash] of [
    [emailOf, teacherOf, 'has this email for another teacher'],
    [teacherOf, emailOf, 'has another email for this teacher'],
  ] as const) {
    for (const [first, ...rest] of Map.groupBy(given, same).values()) {
      const second = rest.find((entry) => other(entry) !== other(first));
      if (second) report(second, `row ${table.place(first.row).row} ${clash}`, clash);
    }
  }
}

/**
 * The departments that each teacher chairs. A cell of the chairs' column says yes, or lists departments, or names the
 * person who chairs the row's department.
 */
function chairsOf(table: Table, entries: Entry[], [column]: Column[]): Map<string, string[]> {
  const departments = new Map(entries.map(({ department }) => [nameKey(department), department]));
  const people = Map.groupBy(
    entries.flatMap(({ teacher, name, email }) =>
      unique([teacher, name, email].map(teacherKey)).map((key) => ({ key, teacher })),
    ),
    ({ key }) => key,
  );
  const unknown: string[] = [];
  const posts = entries.flatMap(({ row, teacher, department, chair }) => {
    if (NO.test(chair)) return [];
    const named = unique(people.get(teacherKey(chair))?.map((person) => person.teacher) ?? []);
    if (YES.test(chair) || (named.length === 1 && !departments.has(nameKey(chair)))) {
      if (!department)
        table.findings.add({ ...table.place(row, column), cause: 'this row has a chair, but no department' });
      return [{ teacher: YES.test(chair) ? teacher : named[0], department }];
    }
    return chair
      .split(/\s*[;|]\s*/)
      .filter(Boolean)
      .map((written) => {
        if (!departments.has(nameKey(written))) unknown.push(String(table.place(row).row));
        return { teacher, department: departments.get(nameKey(written)) ?? written };
      });
  });
  if (unknown.length > 0 && departments.size > 1)
    table.findings.notes.push(
      `"${column.name}" names a department to which nobody on the roster belongs, in row ${some(unique(unknown))}.`,
    );
  return new Map(
    [...Map.groupBy(posts, ({ teacher }) => teacher)].map(([teacher, held]) => [
      teacher,
      unique(held.map(({ department }) => department)).sort(compareText),
    ]),
  );
}

/** The people of a roster, by id. Someone with a row in each of several departments belongs to the first. */
export function peopleOf(table: Table, roles: Roles, roster: RosterColumns): Person[] {
  if (table.rows > MAX_PEOPLE)
    table.findings.stop({ cause: `a roster may have ${counted(MAX_PEOPLE, 'row')} at most` });
  const entries = entriesOf(table, roles, roster);
  checkEmails(table, entries, roster.email);
  const chairs = chairsOf(table, entries, roster.chair);
  return [...Map.groupBy(entries, ({ teacher }) => teacher)]
    .map(([teacher, rows]) => {
      const first = (read: (entry: Entry) => string) => rows.map(read).find(Boolean) ?? '';
      return {
        teacher,
        name: first(({ name }) => name),
        email: first(({ email }) => email),
        department: first(({ department }) => department),
        chairs: chairs.get(teacher) ?? [],
        attributes: roles.audit.map((_, j) => first(({ attributes }) => attributes[j])),
      };
    })
    .sort((a, b) => compareText(a.teacher, b.teacher));
}
