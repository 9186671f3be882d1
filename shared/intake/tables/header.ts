import { nameKey, tidyHeader } from '../../domain/common/names.ts';
import { filled, isNumeric, positionOf } from '../files/find-header.ts';
import { isAnswerWord, wordKey } from '../vocabulary/answer-words.ts';

const UNIT =
  /^(points?|pts|percent|scores?|hours?|counts?|students|mean|avg|average|units?|text|number)$|\d ?(-|–|to) ?\d/i;
const SURVEYMONKEY_FILLER = /^(Open-Ended )?Response$/;

/** Answer words under a question that spans them, head the counts of those answers. */
function headsCounts(header: string[], next: string[]): boolean {
  const spanned = next.filter(
    (cell, j) => (!header[j] || header[j] === header[j - 1]) && isAnswerWord(wordKey(cell), []),
  );
  return new Set(spanned).size >= 2;
}

/** A second header row leaves the teacher's cell empty, or repeats it, and holds no figures or answers. */
function continuesHeader(header: string[], next: string[] | undefined, teacherAt: number): next is string[] {
  if (!next || next.some(isNumeric)) return false;
  if (next.some((cell) => isAnswerWord(wordKey(cell), [])) && !headsCounts(header, next)) return false;
  return ['', nameKey(header[teacherAt])].includes(nameKey(next[teacherAt] ?? ''));
}

/** The lower row's names. A name that stands under several groups gets its group's in front. */
function joinRows(upper: string[], lower: string[]): string[] {
  const keys = lower.map(nameKey);
  let group = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, j) => {
    group = upper[j] || group;
    if (!lower[j]) return upper[j] ?? '';
    const repeated = keys.indexOf(keys[j]) !== keys.lastIndexOf(keys[j]);
    return repeated && group && group !== lower[j] ? `${group} ${lower[j]}` : lower[j];
  });
}

/** Where the upper row names every column, the lower may give their real names, or only units or descriptions. */
function namesAreBelow(upper: string[], lower: string[], wanted: Set<string>): boolean {
  const isGrouped = lower.some((cell, j) => cell && (!upper[j] || upper[j] === upper[j + 1]));
  const [above, below] = [upper, joinRows(upper, lower)].map(
    (names) => names.filter((name) => wanted.has(nameKey(name))).length,
  );
  if (isGrouped || above !== below) return isGrouped || below > above;
  const names = filled(lower);
  return new Set(names).size === names.length && names.every((name) => /^\p{L}/u.test(name) && !UNIT.test(name));
}

/** Qualtrics puts the questions' text under their codes, and in newer exports a row of import ids under that. */
function qualtricsRows([header, ...below]: string[][]): number {
  const importIds = below.findIndex((cells) => cells.some((cell) => cell.includes('"ImportId"')));
  if (importIds >= 0) return importIds + 1;
  return Number([header, below[0] ?? []].every((cells) => positionOf(cells, ['responseid']) >= 0));
}

/** The columns' names, and how many of the two rows below the header are part of it. */
export function readHeader(above: string[], rows: string[][], teacherAt: number, wanted: Set<string>) {
  const header = rows[0].map(tidyHeader);
  const extraRows = qualtricsRows(rows);
  if (extraRows > 0) return { names: header, extraRows };
  const next = rows[1]?.map((cell) => tidyHeader(cell).replace(SURVEYMONKEY_FILLER, ''));
  if (continuesHeader(header, next, teacherAt)) {
    return { names: namesAreBelow(header, next, wanted) ? joinRows(header, next) : header, extraRows: 1 };
  }
  const groups = above.map(tidyHeader);
  const hasGroups = filled(groups.slice(1)).length > 0 && groups.length <= header.length + 1;
  return { names: hasGroups ? joinRows(groups, header) : header, extraRows: 0 };
}
