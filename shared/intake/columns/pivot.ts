import { packCounts, unpackCounts } from '../../domain/answer-counts.ts';
import { counted } from '../../domain/common/counts.ts';
import { nameKey, quoted, tidy, tidyHeader } from '../../domain/common/names.ts';
import { MAX_CELLS, MAX_COLUMNS } from '../files/limits.ts';
import { Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { meansNoAnswer } from '../vocabulary/numbers.ts';
import { COURSE_HEADERS, RESPONDENT_HEADERS } from '../vocabulary/usual-headers.ts';
import { columnOfMeans } from './answer-counts.ts';
import { type Keys, keyColumns } from './keys.ts';

/** For each row of the long table, its row in the wide one. A question that comes again starts another response. */
function wideRows(table: Table, identity: Column[], askedIn: (row: number) => unknown): Int32Array {
  const owners = new Map<string, { rows: number[]; asked: Map<unknown, number> }>();
  const tidied = identity.map(({ texts }) => texts.map(tidy));
  let count = 0;
  return Int32Array.from({ length: table.rows }, (_, row) => {
    const key = identity.map((column, i) => tidied[i][column.code(row)]).join('\n');
    const owner = owners.getOrInsertComputed(key, () => ({ rows: [], asked: new Map() }));
    const asked = askedIn(row);
    const turn = owner.asked.get(asked) ?? 0;
    owner.asked.set(asked, turn + 1);
    owner.rows[turn] ??= count++;
    return owner.rows[turn];
  });
}

/** One new column per distinct question, listed by the position of the question's text. */
function questionColumns({ texts }: Column, { findings }: Table): (Column | undefined)[] {
  const byKey = new Map<string, Column>();
  return texts.map((text) => {
    const key = nameKey(text);
    if (key && !byKey.has(key)) byKey.set(key, Object.assign(new Column(tidyHeader(text)), { origins: [] }));
    if (byKey.size > MAX_COLUMNS) findings.stop({ cause: `there are more than ${counted(MAX_COLUMNS, 'question')}` });
    return byKey.get(key);
  });
}

/** Copies a column whose value belongs to the evaluation, and so is repeated beside each question. */
function carry(table: Table, column: Column, role: string, targets: Int32Array, rows: number): Column {
  const texts = new Array<string>(rows).fill('');
  const tidied = column.texts.map(tidy);
  targets.forEach((target, row) => {
    const [known, text] = [texts[target], tidied[column.code(row)]];
    if (text === known || (known && meansNoAnswer(text))) return;
    const isLarger = role === 'responses' && Number(text) > Number(known);
    if (meansNoAnswer(known) || isLarger) texts[target] = text;
    else if (role === 'comments' && !known.includes(text)) texts[target] = `${known} ${text}`;
    else if (role.startsWith('rating') && Number(text) !== Number(known)) {
      table.findings.add({
        ...table.place(row, column),
        cause: 'this differs from the rating beside an earlier question',
      });
    }
  });
  const types = new Map(tidied.map((text, code) => [text, column.type(code)]));
  const carried = new Column(column.name);
  for (let row = 0; row < rows; row++) carried.set(row, texts[row], types.get(texts[row]));
  return carried;
}

/** The columns that tell one evaluation's or one student's rows from another's. */
function identityOf(table: Table, keys: Keys, courses: Column[]): Column[] {
  const { teacher, section, course, term, year, expert } = keys;
  const respondents = table.columns.filter((column) => RESPONDENT_HEADERS.includes(column.key) && !isBlank(column));
  return [
    table.sheet,
    teacher,
    section ?? [],
    course,
    term ?? [],
    year ?? [],
    expert ?? [],
    courses,
    respondents,
  ].flat();
}

/** Moves the counts behind a row's value to its question's column, and adds them to any that are there. */
function moveCounts(column: Column, target: number, { distributions }: Column, row: number): void {
  if (!distributions) return;
  column.distributions ??= { ...distributions, counts: [] };
  const [{ counts }, added] = [column.distributions, distributions.counts[row]];
  if (!added) return;
  const pairs = [counts[target], added].flatMap((packed) => unpackCounts(packed) ?? []);
  counts[target] = packCounts(pairs.sort(([a], [b]) => a - b));
}

export interface LongColumns {
  question: Column;
  value: Column;
  /** Set where each answer to a question has a row. */
  frequency?: Column;
}

/** Turns a table with a row per question into one with a column per question. */
export function pivotWider(table: Table, keys: Keys, { question, value, frequency }: LongColumns): Table {
  const courses = table.columns.filter((column) => COURSE_HEADERS.includes(column.key) && !isBlank(column));
  const questions = questionColumns(question, table);
  const targets = wideRows(table, identityOf(table, keys, courses), (row) =>
    frequency ? `${questions[question.code(row)]?.key}\n${value.code(row)}` : questions[question.code(row)],
  );
  const firstRows: number[] = [];
  const asked = [...new Set(questions)].filter((column) => column !== undefined);
  targets.forEach((target, row) => {
    const column = questions[question.code(row)];
    firstRows[target] ??= row;
    if (firstRows.length * asked.length > MAX_CELLS)
      table.findings.stop({ cause: 'the questions make too large a table' });
    if (column?.origins) {
      column.copy(target, value, row);
      column.origins[target] = row;
      moveCounts(column, target, value, row);
    } else table.findings.add({ ...table.place(row, question), cause: 'the question is missing' });
  });
  const means = asked.map((column) =>
    frequency && column.distributions
      ? Object.assign(columnOfMeans(column.name, column.distributions), { origins: column.origins })
      : column,
  );
  const rows = firstRows.length;
  const roles = new Map([
    ...courses.map((column): [Column, string] => [column, 'course']),
    ...keyColumns({ ...keys, question: undefined, value: undefined }).map(([role, column]): [Column, string] => [
      column,
      role,
    ]),
  ]);
  const unused = table.columns.filter(
    (column) => column.name && !roles.has(column) && ![question, value, frequency].includes(column),
  );
  const holds = table.columns.includes(value) ? ` and "${value.name}" holds its value` : '';
  const weighs = frequency ? `, which "${frequency.name}" students gave` : '';
  table.findings.notes.push(`Each row is one question: "${question.name}" names it${holds}${weighs}.`);
  if (unused.length > 0)
    table.findings.notes.push(`Not read beside the questions: ${quoted(unused.map(({ name }) => name))}.`);
  return {
    ...table,
    rows,
    columns: [...[...roles].map(([column, role]) => carry(table, column, role, targets, rows)), ...means],
    sheet: carry(table, table.sheet, 'sheet', targets, rows),
    place: (row, column) => table.place(column?.origins?.[row] ?? firstRows[row], column?.origins ? value : column),
  };
}
