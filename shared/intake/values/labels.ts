import { compareText } from '../../domain/common/collections.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { MAX_KEY_BYTES } from '../files/limits.ts';
import type { Column } from '../tables/column.ts';
import { reportCells, type Table } from '../tables/table.ts';
import { wordKey } from '../vocabulary/answer-words.ts';
import { labelOf } from '../vocabulary/label.ts';
import { codesWhere } from './numeric-column.ts';

/** "Physics" before "physics", and both before "PHYSICS" or "Physics.". */
function byPlainness(a: string, b: string): number {
  const isOdd = (text: string) => Number(text === text.toUpperCase() || text !== text.normalize('NFKC'));
  return isOdd(a) - isOdd(b) || compareText(a, b);
}

/** Gives all spellings that have the same key one of them, whatever order they come in. */
export function oneSpelling(texts: readonly string[], keyOf = wordKey): (text: string) => string {
  const chosen = new Map(
    [...Map.groupBy(texts, keyOf)].map(([key, spellings]) => [key, spellings.sort(byPlainness)[0]]),
  );
  const known = new Map(texts.map((text) => [text, chosen.get(keyOf(text))]));
  return (text) => known.get(text) ?? chosen.get(keyOf(text)) ?? text;
}

/** One per text of the column: ids and names as they were typed, leading zeros included. '' where there is none. */
export function labelsOf(column: Column): string[] {
  const labels = column.texts.map(labelOf);
  // Data frames write whole numbers as 1002.0 in a column that has gaps.
  const hasFractions = labels.some((label) => /^\d+\.(?!0$)\d+$/.test(label));
  return hasFractions ? labels : labels.map((label) => label.replace(/^(\d+)\.0$/, '$1'));
}

/** Labels that tell evaluations apart, which must therefore be intact. */
export function keyLabelsOf(table: Table, column: Column): string[] {
  const labels = labelsOf(column);
  const check = (test: (label: string) => boolean, cause: string) =>
    reportCells(
      table,
      column,
      codesWhere(column, (code) => test(labels[code])),
      () => cause,
    );
  check((label) => Buffer.byteLength(label) > MAX_KEY_BYTES, `this is longer than ${MAX_KEY_BYTES} bytes`);
  check((label) => label.includes('\ufffd'), 'a character here is unreadable; save the file as UTF-8, or set encoding');
  check((label) => /^\d[.,]\d+E\+\d+$/i.test(label), 'a spreadsheet has rounded this id; export the column as text');
  check((label) => /^#(REF|VALUE|NAME|DIV\/0)[!?]$|^=formula/.test(label), 'a formula has failed here');
  return labels;
}

/**
 * T001 and t001 may be one person or two, so they are an error unless the programme says that case does not matter.
 * Returns the labels, with one spelling for each in that event.
 */
export function settleLetterCase(table: Table, column: Column, labels: string[], role: string): string[] {
  if (table.settings.ignoreCase) return labels.map(oneSpelling(labels, teacherKey));
  const first = new Map<string, number>();
  const remedy =
    role === 'teacher'
      ? 'If these are two people, tell them apart: give each an id, or list a second column such as the department under columns.teacher. If they are one, spell both alike or set ignoreCase: true'
      : 'If they are two, rename one. If they are the same, spell both alike or set ignoreCase: true';
  labels.forEach((label, code) => {
    const other = first.get(teacherKey(label)) ?? code;
    first.set(teacherKey(label), other);
    if (labels[other] === label) return;
    const cause = `this differs from row ${table.place(column.firstRow(other)).row} only in letter case. ${remedy}`;
    table.findings.add({ ...table.place(column.firstRow(code), column), cause }, 'letter case');
  });
  return labels;
}
