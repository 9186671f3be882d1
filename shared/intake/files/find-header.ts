import { nameKey, tidy } from '../../domain/common/names.ts';
import { type IntakeSettings, teacherHeaders } from '../programme/settings.ts';
import { USUAL_HEADERS } from '../vocabulary/usual-headers.ts';

/** The name keys that the teacher column's header may have, in order of preference. */
export function teacherKeys(settings: IntakeSettings): string[] {
  const [named] = teacherHeaders(settings);
  // Another source, such as a roster, may use the plain header where the survey has its own.
  return named ? [nameKey(named), 'teacher'] : USUAL_HEADERS.teacher;
}

/** The possible header keys of each role that tells one teacher's rows apart. */
export function detailKeys({ columns }: IntakeSettings): string[][] {
  return (['section', 'course', 'term', 'question'] as const).map((role) => {
    const name = [columns[role] ?? []].flat().at(-1);
    return name ? [nameKey(name)] : role === 'course' ? [] : USUAL_HEADERS[role];
  });
}

export function isNumeric(cell: string): boolean {
  return /^\s*[-+]?[\d.,]+(\s*%)?\s*$/.test(cell) && /\d/.test(cell);
}

/** The cells that are not blank, tidied. */
export function filled(cells: readonly string[]): string[] {
  return cells.map(tidy).filter(Boolean);
}

/** The position of the cell that matches the earliest of `keys`, or -1. */
export function positionOf(cells: readonly string[], keys: readonly string[]): number {
  const found = cells.map((cell) => (isNumeric(cell) ? cell : nameKey(cell)));
  return keys.map((key) => found.indexOf(key)).find((at) => at >= 0) ?? -1;
}

/** Questions may be headed by numbers, but rarely by most of a header's cells, and never by one such as 4.25. */
function looksLikeHeader(cells: string[]): boolean {
  const numbers = cells.filter(isNumeric);
  return (
    2 * numbers.length < cells.length &&
    numbers.every((number) => /^\d+(\.[1-9])?$/.test(number)) &&
    (numbers.length !== 1 || !numbers[0].includes('.'))
  );
}

/**
 * The header among a sheet's first rows: the first that holds one of `keys`, or without keys the first that is mostly
 * words. Much narrower rows, such as "Teacher:, all", are titles.
 */
export function findHeader(rows: readonly string[][], keys?: readonly string[]): number | undefined {
  const widths = rows.map((row) => {
    const cells = filled(row);
    const fits = keys ? positionOf(cells, keys) >= 0 : looksLikeHeader(cells);
    return fits ? cells.length : 0;
  });
  const widest = Math.max(0, ...widths);
  return widest < 2 ? undefined : widths.findIndex((width) => width >= 2 && 1.5 * width > widest);
}
