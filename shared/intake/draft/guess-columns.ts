/** Guesses roles that a run never assumes. The draft states them, for a person to check. */
import { UNDATED } from '../../domain/dataset.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { findAgreementInitials, findCountColumns } from '../columns/count-headers.ts';
import { findKeys, type Keys, keyColumns } from '../columns/keys.ts';
import { Findings } from '../files/findings.ts';
import { type Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { type LikelyRole, likelyRole } from '../vocabulary/likely-headers.ts';
import { COURSE_HEADERS, reasonAgainst } from '../vocabulary/usual-headers.ts';
import { given, holdsCounts, holdsLabels, holdsMeans } from './column-contents.ts';

const LONGEST_SCALE = 10;

/** Whether some label of `inner` occurs with several of `outer`, as section 01 does in many courses. */
function occursUnderSeveral({ rows }: Table, inner: Column, outer: Column): boolean {
  const seen = new Map<number, number>();
  for (let row = 0; row < rows; row++) {
    if (inner.code(row) === 0 || outer.code(row) === 0) continue;
    if ((seen.get(inner.code(row)) ?? outer.code(row)) !== outer.code(row)) return true;
    seen.set(inner.code(row), outer.code(row));
  }
  return false;
}

/** The course's column, after the subject's where the course is only a number within its subject. */
function courseColumns(free: Column[]): Column[] {
  const subject = free.find(({ name }) => likelyRole(name) === 'subject');
  const usual = COURSE_HEADERS.flatMap((key) => free.filter((column) => column.key === key));
  const likely = free.filter(
    ({ name, key }) => likelyRole(name) === 'course' || (subject && /^(number|num|nbr|no)$/.test(key)),
  );
  const [course] = [...usual.filter((column) => column !== subject), ...likely, ...(subject ? [subject] : [])].filter(
    (column) => !holdsMeans(column),
  );
  if (!course) return [];
  const needsSubject =
    subject && subject !== course && given(subject).length > 1 && given(course).every((text) => /^\d/.test(text));
  return needsSubject ? [subject, course] : [course];
}

/** A count under any header that never passes the enrolment, and is too large for an answer, is taken for the responses. */
function countsResponses({ rows }: Table, column: Column, enrolled: Column): boolean {
  if (!holdsCounts(column) || given(column).every((text) => Number(text) <= LONGEST_SCALE)) return false;
  let over = 0;
  for (let row = 0; row < rows; row++) over += Number(Number(column.text(row)) > Number(enrolled.text(row)));
  return 50 * over <= rows;
}

/** The question's and the value's columns, where each question has a row under unusual headers. */
function longColumns(table: Table, keys: Keys, free: Column[]): Columns {
  const lengthOf = (column: Column) => given(column).join('').length / given(column).length;
  const texts = free.filter(
    (column) => holdsLabels(column) && !reasonAgainst(column.name) && given(column).length < table.rows,
  );
  const hasCounts =
    findAgreementInitials(table.columns) ||
    findCountColumns(table.columns, [], true).some(({ question }) => question === '');
  const named =
    keys.question ??
    texts.find(({ name }) => /\b(question|item|topic|criteri)/i.test(name) && name.split(' ').length <= 3);
  if (hasCounts) return { question: (named ?? texts.toSorted((a, b) => lengthOf(b) - lengthOf(a))[0])?.name };
  const numeric = free.filter((column) => !holdsLabels(column) && !reasonAgainst(column.name));
  const value = keys.value ?? numeric.find(({ name }) => /mean|avg|average|score|rating/i.test(name));
  return named && value && !isBlank(value) && holdsLabels(named) ? { question: named.name, value: value.name } : {};
}

export function guessColumns(table: Table): Columns {
  const keys = findKeys({ ...table, findings: new Findings('') }, UNDATED);
  const taken = new Set(keyColumns(keys).map(([, column]) => column));
  const free = table.columns.filter((column) => column.name && !taken.has(column) && !isBlank(column));
  const likely = (role: LikelyRole, test: (column: Column) => boolean) =>
    free.find((column) => likelyRole(column.name) === role && test(column));
  const isLabel = (column: Column) => !holdsMeans(column);
  const section = keys.section ?? likely('section', isLabel);
  const course = courseColumns(free.filter((column) => column !== section));
  const needsCourse = !section || course.some((part) => occursUnderSeveral(table, section, part));
  const term = likely('term', isLabel);
  const enrolled = keys.enrolled ?? likely('enrolled', holdsCounts);
  const responses =
    keys.responses ??
    likely('responses', holdsCounts) ??
    (enrolled &&
      free.find(
        (column) =>
          column !== enrolled &&
          /complet|submit|answer|count|return/i.test(column.name) &&
          !/\d/.test(column.name) &&
          countsResponses(table, column, enrolled),
      ));
  const guessed = {
    section: section?.name,
    course:
      needsCourse && course.length > 0
        ? course.length > 1
          ? course.map(({ name }) => name)
          : course[0].name
        : undefined,
    term: keys.term ? undefined : term?.name,
    department: keys.department ? undefined : likely('department', isLabel)?.name,
    responses: findAgreementInitials(table.columns)?.answers.some(({ column }) => column === responses)
      ? undefined
      : responses?.name,
    enrolled: enrolled?.name,
    ...longColumns(
      table,
      keys,
      free.filter((column) => ![section, term, responses, enrolled, ...course].includes(column)),
    ),
  };
  return Object.fromEntries(Object.entries(guessed).filter(([, name]) => name));
}
