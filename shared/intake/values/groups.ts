import { counted } from '../../domain/common/counts.ts';
import { quoted } from '../../domain/common/names.ts';
import { type Evaluation, UNDATED } from '../../domain/dataset.ts';
import { sameTerm, termKey } from '../../domain/term.ts';
import type { Roles } from '../columns/roles.ts';
import { sheetsAreTerms } from '../columns/term-columns.ts';
import { MAX_EVALUATIONS } from '../files/limits.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { checkLetterCase, keyLabelsOf, oneSpelling } from './labels.ts';

/** The rows of one evaluation. */
export interface Group extends Pick<Evaluation, 'teacher' | 'section' | 'term'> {
  rows: number[];
}

type Label = (row: number) => string;

function inner<Value>(outer: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  const map = outer.get(key) ?? new Map<string, Value>();
  if (map.size === 0) outer.set(key, map);
  return map;
}

function labelReader(table: Table, column: Column | undefined): Label {
  if (!column) return () => '';
  const labels = keyLabelsOf(table, column);
  checkLetterCase(table, column, labels);
  return (row) => labels[column.code(row)];
}

function joined(first: Label, second: Label): Label {
  return (row) => {
    const [a, b] = [first(row), second(row)];
    return a && b ? `${a}-${b}` : a || b;
  };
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
  const year = labelReader(table, roles.year);
  return (row) => year(row) && term(row) && `${year(row)}-${term(row)}`;
}

export function groupRows(table: Table, roles: Roles, dropTerm: string): Group[] {
  const teacherOf = labelReader(table, roles.teacher);
  const sectionOf = joined(labelReader(table, roles.course), labelReader(table, roles.section));
  const termOf = termReader(table, roles, dropTerm);
  const groups: Group[] = [];
  // Nested, since joining and hashing a key for each of a million rows takes longer than parsing them.
  const terms = new Map<string, Map<string, Map<string, Group>>>();
  for (let row = 0; row < table.rows; row++) {
    const [term, teacher, section] = [termOf(row), teacherOf(row), sectionOf(row)];
    if (!teacher || !term) {
      const role = teacher ? 'term' : 'teacher';
      table.findings.add({ ...table.place(row, roles[role]), cause: `the ${role} is missing` });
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
