import { quoted, tidy, wordsOf } from '../../domain/common/names.ts';
import { UNDATED } from '../../domain/dataset.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { SEMESTER_HEADERS, YEAR_HEADERS } from '../vocabulary/usual-headers.ts';

const YEAR = /(19|20)\d\d/;
const SEASON = /^(spring|summer|fall|autumn|winter|term|semester|sem|quarter|trimester|(学?年)?[春夏秋冬]季?(学期)?)$/;
const ABBREVIATION = /^(f|s|w|h|q|t|fa|sp|su|wi|ws|ss|hs|fs|ay|fy|wise|sose|学?年)$/;

/** 2026-Fall, 202630, Semester 1 or F26, but neither Sheet1 nor Physics 2026. */
export function looksLikeTerm(name: string): boolean {
  const words = wordsOf(name);
  const fits = words.every((word) => /^\d+$/.test(word) || SEASON.test(word) || ABBREVIATION.test(word));
  const hasTime = YEAR.test(name) || words.some((word) => SEASON.test(word)) || /^\p{L}+\W?\d\d$/u.test(name);
  return fits && hasTime && !/^t\W?\d+$/i.test(name);
}

function valuesOf(column: Column | undefined): string[] {
  return column?.texts.map(tidy).filter(Boolean) ?? [];
}

/**
 * The columns that name each row's term. Without a `term` column, a semester or year column does, if it varies or
 * the drop has no term. Bare semester numbers without a year are the student's stage of study, and name no term.
 */
export function findTermColumns(
  term: Column | undefined,
  find: (keys: string[]) => Column | undefined,
  dropTerm: string,
) {
  const part = term ?? find(SEMESTER_HEADERS);
  const [parts, found] = [valuesOf(part), find(YEAR_HEADERS)];
  const years = valuesOf(found);
  const addsYear = years.length > 0 && years.every((year) => YEAR.test(year)) && !parts.some((name) => YEAR.test(name));
  const year = addsYear ? found : undefined;
  if (term) return { term, year };
  const semester = parts.length > 0 && (year || parts.every(looksLikeTerm)) ? part : undefined;
  const varies = (semester && parts.length > 1) || (year && years.length > 1);
  if (!varies && dropTerm !== UNDATED) return {};
  return semester ? { term: semester, year } : { term: year };
}

/** Whether the sheets of a workbook without a term column are terms, as opposed to departments or the like. */
export function sheetsAreTerms({ sheetNames, findings }: Table): boolean {
  const others = sheetNames.filter((name) => !looksLikeTerm(name));
  if (sheetNames.length < 2 || others.length === sheetNames.length) return false;
  if (others.length > 0) {
    findings.add({ cause: `some sheets are named after terms, but not ${quoted(others)}; rename or remove these` });
  }
  return true;
}
