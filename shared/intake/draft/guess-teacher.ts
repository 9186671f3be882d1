/** Guesses where a file names its teachers: in a column, in several, in its headers or in its own name. */
import { unique } from '../../domain/common/collections.ts';
import { nameKey, quoted, wordsOf } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { matchPattern } from '../../domain/programme/pattern.ts';
import { looksLikeTerm } from '../columns/term-columns.ts';
import { stemOf } from '../files/file-name.ts';
import { filled, findHeader, isNumeric, teacherKeys } from '../files/find-header.ts';
import type { OpenedFile } from '../files/open.ts';
import { type Column, isBlank } from '../tables/column.ts';
import { findRow } from '../tables/layout.ts';
import { readTable } from '../tables/read-table.ts';
import type { Table } from '../tables/table.ts';
import { likelyRole, likelyTeacher, mentionsTeacher } from '../vocabulary/likely-headers.ts';
import { FIRST_NAME, SURNAME, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import { given, holdsLabels, holdsMeans } from './column-contents.ts';
import { type Draft, settingsOf } from './draft.ts';

const HEADER_PATTERNS = [
  '{question} [{teacher}]',
  '{teacher} [{question}]',
  '{question} ({teacher})',
  '{question} - {teacher}',
  '{teacher} - {question}',
  '{teacher}: {question}',
];
/** An id such as T01, or a name with a title. */
const PERSON = /^(?!(q|item|part|week)\s?\d)\p{L}{1,2}-?\d{2,}$|^(dr|prof|mr|mrs|ms|mx)\.? /iu;
const FULL_NAME = /^\p{Lu}[\p{L}'.-]*,?( \p{Lu}[\p{L}'.-]*){1,2}$/u;
const LONGEST_NAME = 60;

const isPart = (part: RegExp, { name }: Column) => part.test(wordsOf(name).join(' '));

/** The column with the other part of a name, such as "Instructor first name" beside "Instructor last name". */
function otherPart({ columns }: Table, part: Column): Column | undefined {
  const [own, other] = isPart(SURNAME, part) ? [SURNAME, FIRST_NAME] : [FIRST_NAME, SURNAME];
  const whose = ({ name }: Column, ending: RegExp) => wordsOf(name).join(' ').replace(ending, '');
  if (!isPart(own, part)) return undefined;
  return columns.find(
    (column) => isPart(other, column) && !isBlank(column) && whose(column, other) === whose(part, own),
  );
}

/** A bare name is a student's, unless the rows are summaries or the names keep coming back. */
function namesTeachers({ columns, rows }: Table, column: Column): boolean {
  if (!holdsLabels(column) || /student|respondent|recipient|your name/i.test(column.name)) return false;
  const areSummaries = columns.some(
    (other) =>
      USUAL_HEADERS.responses.includes(other.key) || likelyRole(other.name) === 'responses' || holdsMeans(other),
  );
  const repeats = 2 * given(column).length <= rows && column.texts.length <= column.maxTexts;
  const isShort = given(column).every((text) => text.length <= LONGEST_NAME);
  if (mentionsTeacher(column.name))
    return isShort && (isPart(SURNAME, column) || /\b(name|who|which|select|choose)\b/i.test(column.name));
  return (isPart(SURNAME, column) || /^(full)?name$/.test(column.key)) && (areSummaries || repeats);
}

function teacherColumn(table: Table): Column | undefined {
  const columns = table.columns.filter((column) => column.name && !isBlank(column));
  // "Instructor" also heads a mean of the items about the instructor.
  const withoutMeans = columns.filter((column) => !holdsMeans(column));
  const likely = likelyTeacher(withoutMeans.map(({ name }) => name));
  const named = columns.filter((column) => namesTeachers(table, column));
  return (
    USUAL_HEADERS.teacher.flatMap((usual) => table.columns.filter(({ key }) => key === usual))[0] ??
    columns.find(({ name }) => name === likely) ??
    named.find(({ name }) => mentionsTeacher(name)) ??
    named[0]
  );
}

/** The pattern under which the headers ask the same questions about each of several people. */
function guessHeaderPattern({ columns }: Table, { keys, leftOut }: Draft): void {
  for (const person of [PERSON, FULL_NAME]) {
    for (const pattern of HEADER_PATTERNS) {
      const found = columns.flatMap(({ name }) => {
        const { teacher, question } = matchPattern(pattern, name) ?? {};
        return teacher && question ? [{ name, teacher, question: nameKey(question) }] : [];
      });
      const asked = found.filter(({ teacher }) => person.test(teacher));
      const byTeacher = [...Map.groupBy(asked, ({ teacher }) => teacher).values()];
      const questions = unique(asked.map(({ question }) => question));
      // The rows of a single grid, such as "Teaching [Time Management]", can look like names too.
      if (byTeacher.length < 2 || questions.length < (person === FULL_NAME ? 2 : 1)) continue;
      if (2 * asked.length <= byTeacher.length * questions.length) continue;
      const others = found.filter((one) => !asked.includes(one));
      // A name that does not look like one is still a teacher's, where the same question is asked about it.
      for (const { name, question } of others) if (!questions.includes(question)) leftOut.set(name, 'names no teacher');
      keys.headerPattern = pattern;
      return;
    }
  }
}

/** The start of a name is taken for the teacher only if it looks like an id. Otherwise it tells classes apart. */
function guessFileName(name: string): string | undefined {
  for (const separator of ['-', '_', ' ']) {
    const { section = '', term = '' } = matchPattern(`{section}${separator}{term}`, stemOf(name)) ?? {};
    if (looksLikeTerm(term)) return `{${PERSON.test(section) ? 'teacher' : 'section'}}${separator}{term}`;
  }
  return PERSON.test(stemOf(name)) ? '{teacher}' : undefined;
}

/** For a file that starts with data: finds its header further down, or else numbers its columns. */
function guessHeader({ tableFile }: OpenedFile, draft: Draft): void {
  const sheets = tableFile.sheets.filter(
    ({ hidden, preview }) => !hidden && preview.some((cells) => filled(cells).length > 1),
  );
  const headers = sheets.map(
    ({ preview }) => preview[findHeader(preview, teacherKeys(settingsOf(draft))) ?? findHeader(preview) ?? -1],
  );
  if (sheets.length === 0 || headers.some((header) => header && !header.some(isNumeric))) return;
  const late = findRow(sheets[0], (cells) => !cells.some(isNumeric) && likelyTeacher(filled(cells)) !== undefined);
  if (late) draft.keys.columns.teacher ??= likelyTeacher(filled(late));
  if (late || headers.some(Boolean)) return;
  const { preview } = sheets[0];
  const header = Array.from({ length: Math.max(...preview.map(({ length }) => length)) }, (_, j) => `column ${j + 1}`);
  const [terms, names] = [looksLikeTerm, (text: string) => /\p{L}/u.test(text) && !looksLikeTerm(text)].map((test) =>
    header.findIndex((_, j) => 2 * preview.filter((cells) => test(cells[j] ?? '')).length > preview.length),
  );
  if (terms >= 0) header[terms] = 'term';
  if (names >= 0 && !draft.keys.columns.teacher) header[names] = 'teacher';
  draft.keys.header = header;
  draft.unsettled.push('The file has no header row. Check the names under header, and name the numbered columns.');
}

/** Looks for the teachers in the headers and in the file's name, and else asks for them. */
function guessWithoutColumn(file: OpenedFile, table: Table, draft: Draft): void {
  const { keys } = draft;
  guessHeaderPattern(table, draft);
  if (keys.headerPattern) return;
  const isShort = (column: Column) => given(column).every((text) => text.length <= LONGEST_NAME);
  const labels = table.columns
    .filter((column) => holdsLabels(column) && isShort(column) && !/comment|time|date|\?/i.test(column.name))
    .map(({ name }) => name);
  const fileName = guessFileName(file.name);
  if (fileName?.includes('{teacher}') || labels.length === 0) keys.fileName = fileName;
  if (keys.fileName?.includes('{teacher}')) return;
  const choices = labels.length > 0 ? `, such as ${quoted(labels)}` : '';
  draft.unsettled.push(
    `No column looks like the teacher's. Name one under columns.teacher${choices}. For one teacher's file, give "lectern run" --teacher ID.`,
  );
}

/** Sets the keys that say whom the rows are about, and returns the file's table. `wanted` are columns that the user named. */
export function guessTeacher(file: OpenedFile, draft: Draft, wanted: readonly string[]): Table {
  const { keys } = draft;
  if (wanted.length > 0) keys.columns.teacher = [...wanted];
  guessHeader(file, draft);
  const table = readTable(file, settingsOf(draft), 'optional');
  const names = table.columns.map(({ name }) => name).filter(Boolean);
  const named = [keys.columns.teacher ?? []].flat().map((name) => {
    const column = table.columns.find(({ key }) => key === nameKey(name));
    if (column) return column;
    const cause = `there is no "${name}" column. The columns are ${quoted(names, 20)}. For one teacher's file, leave --teacher out here and give it to "lectern run"`;
    throw new Rejection([{ file: file.name, cause }]);
  });
  const first = named[0] ?? teacherColumn(table);
  if (first) {
    const parts = (named.length > 1 ? named : [first, otherPart(table, first) ?? []].flat()).map(({ name }) => name);
    keys.columns.teacher = parts.length > 1 ? parts : parts[0];
    // Rows are told from titles and totals by the teacher's column, so the table is read again once that is known.
    return readTable(file, settingsOf(draft), 'required');
  }
  guessWithoutColumn(file, table, draft);
  return table;
}
