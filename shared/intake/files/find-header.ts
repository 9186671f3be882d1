import { nameKey, tidy } from '../../domain/common/names.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { USUAL_HEADERS } from '../vocabulary/usual-headers.ts';

/** The name keys that the teacher column's header may have, in order of preference. */
export function teacherKeys({ columns }: IntakeSettings): string[] {
  return columns.teacher ? [nameKey(columns.teacher)] : USUAL_HEADERS.teacher;
}

/** The possible header keys of each role that tells one teacher's rows apart. */
export function detailKeys({ columns }: IntakeSettings): string[][] {
  return (['section', 'course', 'term', 'question'] as const).map((role) => {
    const name = columns[role];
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

/**
 * The header among a sheet's first rows: the first that holds one of `keys`, or without keys the first that is mostly
 * words. Much narrower rows, such as "Teacher:, all", are titles.
 */
export function findHeader(rows: readonly string[][], keys?: readonly string[]): number | undefined {
  const widths = rows.map((row) => {
    const cells = filled(row);
    const fits = keys ? positionOf(cells, keys) >= 0 : 2 * cells.filter(isNumeric).length < cells.length;
    return fits ? cells.length : 0;
  });
  const widest = Math.max(0, ...widths);
  return widest < 2 ? undefined : widths.findIndex((width) => width >= 2 && 1.5 * width > widest);
}
