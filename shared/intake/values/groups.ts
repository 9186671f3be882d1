import { counted } from '../../domain/common/counts.ts';
import { quoted, wordsOf } from '../../domain/common/names.ts';
import { type Evaluation, UNDATED } from '../../domain/dataset.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { sameTerm, termKey } from '../../domain/term.ts';
import type { Roles } from '../columns/roles.ts';
import { sheetsAreTerms } from '../columns/term-columns.ts';
import { MAX_EVALUATIONS } from '../files/limits.ts';
import { type Column, columnOf } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { FIRST_NAME, SURNAME } from '../vocabulary/usual-headers.ts';
import { keyLabelsOf, labelsOf, oneSpelling, settleLetterCase } from './labels.ts';

/** The rows of one evaluation. */
export interface Group extends Pick<Evaluation, 'teacher' | 'section' | 'term'> {
  rows: number[];
}

export const NO_TEACHER = 'the teacher is missing; to leave such rows out, set skip.withoutTeacher: true';

type Label = (row: number) => string;

function inner<Value>(outer: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  return outer.getOrInsertComputed(key, () => new Map());
}

/** Reads the labels of some columns, joined by a space. */
export function keyReader(table: Table, role: string, given: Column[] | Column = []): Label {
  const columns = [given].flat();
  if (columns.length === 0) return () => '';
  const joined = columns.length === 1 ? columns[0] : joinColumns(table, columns);
  const labels = settleLetterCase(table, joined, keyLabelsOf(table, joined), role);
  return (row) => labels[joined.code(row)];
}

function joinColumns({ rows }: Table, columns: Column[]): Column {
  const labels = columns.map(labelsOf);
  return columnOf(columns[0].name, rows, (row) =>
    columns
      .map((column, i) => labels[i][column.code(row)])
      .filter(Boolean)
      .join(' '),
  );
}

/** A section's id, after its course's if the programme names a column for that. */
function sectionReader(table: Table, roles: Roles): Label {
  const [course, section] = [keyReader(table, 'course', roles.course), keyReader(table, 'section', roles.section)];
  return (row) => {
    const [a, b] = [course(row), section(row)];
    return a && b ? `${a}-${b}` : a || b;
  };
}

/** A surname alone would make one teacher of two people. */
function checkFirstNames(table: Table, { teacher, shown }: Roles): void {
  const isPart = (part: RegExp, header: string) => part.test(wordsOf(header).join(' '));
  if (teacher.length !== 1 || !isPart(SURNAME, teacher[0].name)) return;
  const unused = shown.find(
    ({ column, reason }) => reason && reason !== 'listed under ignore' && isPart(FIRST_NAME, column),
  );
  const first = table.columns.find(({ name }) => name === unused?.column);
  if (!first) return;
  const [surnames, firstNames, seen] = [
    labelsOf(teacher[0]),
    labelsOf(first).map(teacherKey),
    new Map<string, string>(),
  ];
  for (let row = 0; row < table.rows; row++) {
    const [surname, given] = [surnames[teacher[0].code(row)], firstNames[first.code(row)]];
    if (given && (seen.get(surname) ?? given) !== given) {
      const cause = `people with different first names share this name; list both "${teacher[0].name}" and "${first.name}" under columns.teacher`;
      table.findings.add({ ...table.place(row, teacher[0]), cause });
      return;
    }
    if (given) seen.set(surname, given);
  }
}

/** Reads each row's term. Spellings of one term become one: the drop's own, if it is that term. */
function termReader(table: Table, roles: Roles, dropTerm: string): Label {
  const column = roles.term ?? (sheetsAreTerms(table) ? table.sheet : undefined);
  if (!column) return () => dropTerm;
  const written = keyLabelsOf(table, column);
  const spell = oneSpelling(written, termKey);
  const terms = written.map((term) => (sameTerm(term, dropTerm) ? dropTerm : spell(term)));
  const others = [...new Set(terms)].filter((term) => term && term !== dropTerm);
  if (others.length === 0) return () => dropTerm;
  if (dropTerm !== UNDATED && !roles.year) {
    table.findings.notes.push(
      `The file was sent for ${dropTerm}, but its rows go to the terms that it names: ${quoted(others)}.`,
    );
  }
  const term: Label = (row) => terms[column.code(row)];
  if (!roles.year) return term;
  const year = keyReader(table, 'year', roles.year);
  return (row) => year(row) && term(row) && `${year(row)}-${term(row)}`;
}

export function groupRows(table: Table, roles: Roles, dropTerm: string): Group[] {
  checkFirstNames(table, roles);
  const teacherOf = keyReader(table, 'teacher', roles.teacher);
  const sectionOf = sectionReader(table, roles);
  const termOf = termReader(table, roles, dropTerm);
  const groups: Group[] = [];
  // Nested, since joining and hashing a key for each of a million rows takes longer than parsing them.
  const terms = new Map<string, Map<string, Map<string, Group>>>();
  for (let row = 0; row < table.rows; row++) {
    const [term, teacher, section] = [termOf(row), teacherOf(row), sectionOf(row)];
    if (!teacher || !term) {
      if (teacher) table.findings.add({ ...table.place(row, roles.term), cause: 'the term is missing' }, 'no term');
      else table.findings.add({ ...table.place(row, roles.teacher[0]), cause: NO_TEACHER }, 'no teacher');
      continue;
    }
    const sections = inner(inner(terms, term), teacher);
    if (sections.get(section)?.rows.push(row)) continue;
    const group = { teacher, section, term, rows: [row] };
    sections.set(section, group);
    if (groups.push(group) > MAX_EVALUATIONS) {
      table.findings.stop({
        cause: `there are more than ${counted(MAX_EVALUATIONS, 'evaluation')}; split the file by term`,
      });
    }
  }
  return groups;
}
