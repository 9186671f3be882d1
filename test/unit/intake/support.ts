import { utils, write } from '@e965/xlsx';
import { expect } from 'vitest';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { DEFAULT_PROGRAMME } from '../../../shared/domain/programme/programme.ts';
import { readDrop } from '../../../shared/intake/read/read-drop.ts';

export const TERM = '2026-Fall';
export const HEADER = ['teacher', 'section', 'department', 'clarity', 'pace', 'overall'];
export const ROWS = [
  ['T001', 'A', 'Physics', 4.25, 3.5, 4.1],
  ['T001', 'B', 'Physics', 3.75, 4, 3.9],
  ['T002', 'A', 'History', 4.5, 4.125, ''],
  ['T003', 'A', 'History', 2.9, 1.5, 3],
];
export const TABLE = [HEADER, ...ROWS];

const FIVE = { min: 1, max: 5 };

/** What TABLE holds, written out without the reader. */
export const CLEAN = {
  indicators: [
    { name: 'clarity', scale: FIVE },
    { name: 'pace', scale: FIVE },
  ],
  rating: { kind: 'number', scale: FIVE },
  evaluations: ROWS.map(([teacher, section, department, clarity, pace, overall]) => ({
    teacher,
    section,
    term: TERM,
    department,
    responses: null,
    enrolled: null,
    values: [clarity, pace],
    rating: overall || null,
    attributes: [],
  })),
};

/** The part of a dataset that scores depend on. */
export const essence = ({ indicators, rating, evaluations }) => ({ indicators, rating, evaluations });

export const csv = (rows, delimiter = ',', newline = '\n') => rows.map((row) => row.join(delimiter) + newline).join('');

/** `change` may edit the workbook before it is written. */
export function xlsx(sheets, change = (_) => {}) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const cells = rows.map((row) => row.map((cell) => (cell === '' ? null : cell)));
    utils.book_append_sheet(book, utils.aoa_to_sheet(cells), name);
  }
  change(book);
  return new Uint8Array(write(book, { type: 'array', bookSST: true }));
}

/** `content` is rows, text or bytes. */
export function fileOf(content, name = 'drop') {
  return { name, bytes: Buffer.from(Array.isArray(content) ? csv(content) : content) };
}

export const programmeWith = (settings = {}) => ({ ...DEFAULT_PROGRAMME, ...settings });

export const read = (content, settings = {}, term = TERM) => readDrop(fileOf(content), programmeWith(settings), term);

export async function problemsOf(content, settings = {}, term = TERM) {
  const error = await read(content, settings, term).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Rejection);
  return error.problems;
}

export const causeLike = (pattern, place = {}) =>
  expect.objectContaining({ ...place, cause: expect.stringMatching(pattern) });

/** TABLE with one cell changed. Rows count from 1, the header included. */
export function withCell(row, column, value) {
  return TABLE.map((cells, i) => (i === row - 1 ? cells.with(HEADER.indexOf(column), value) : cells));
}

export const withColumn = (name, valueOfRow) => TABLE.map((cells, i) => [...cells, i === 0 ? name : valueOfRow(i)]);

/** A table with a teacher for each value of one indicator. */
export const column = (values, name = 'clarity') => [
  ['teacher', name],
  ...values.map((value, i) => [`T${100 + i}`, value]),
];

export const firstValues = ({ evaluations }) => evaluations.map(({ values }) => values[0]);
