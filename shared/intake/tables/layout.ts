/** Where a sheet's header is, and which of its rows the programme leaves out. */
import { nameKey } from '../../domain/common/names.ts';
import type { SkipRules } from '../../domain/programme/reading.ts';
import { baseName } from '../files/file-name.ts';
import { detailKeys, filled, findHeader, isNumeric, positionOf, teacherKeys } from '../files/find-header.ts';
import { Findings } from '../files/findings.ts';
import type { Sheet, TableFile } from '../files/sheet.ts';
import { type IntakeSettings, namedKeys, teacherHeaders } from '../programme/settings.ts';
import { meansNoAnswer } from '../vocabulary/numbers.ts';
import { USUAL_HEADERS } from '../vocabulary/usual-headers.ts';

/** Fewer rows of figures above a header may be its weights or maximum marks, and are reported. */
const FEWEST_ROWS_BEFORE_HEADER = 3;

export interface Layout {
  /** The position of the table's first row among the sheet's rows: its header, unless `header` is given. */
  headerAt: number;
  /** The columns' names, where the table starts without a header. */
  header?: string[];
  /** What the teacher column's header may be; empty for a table without teachers. */
  keys: string[];
  /** The same for the section, the term and the like. */
  details: string[][];
  /** The keys of all headers that would give a column a role. */
  wanted: Set<string>;
  /** Rows of text must be as long as the header. A workbook's just end at their last cell. */
  isText: boolean;
  skip: Pick<SkipRules, 'where'> & {
    rows: Set<number>;
    /** The keys of further columns of the teacher's id. Undefined unless rows without a teacher are left out. */
    teacherParts?: string[];
  };
}

/** The first row of the whole sheet that passes the test. */
export function findRow(sheet: Sheet, test: (cells: string[]) => boolean): string[] | undefined {
  let found: string[] | undefined;
  sheet.eachRow((cells) => {
    if (!found && test(cells)) found = cells;
  }, new Findings(''));
  return found;
}

/** Files that were pasted together or sorted may have their only header further down. It holds for the rows above too. */
function findLateHeader(sheet: Sheet, keys: string[], at: number | undefined) {
  const hasFigures = (cells: string[]) => cells.some(isNumeric);
  if (at === undefined && sheet.preview.filter(hasFigures).length < FEWEST_ROWS_BEFORE_HEADER) return undefined;
  const header =
    at === undefined
      ? findRow(sheet, (cells) => !hasFigures(cells) && positionOf(cells, keys) >= 0)
      : sheet.preview[at];
  if (!header) return undefined;
  const [teacherAt, width] = [positionOf(header, keys), filled(header).length];
  const below = at === undefined ? undefined : sheet.preview[at + 1];
  // A block of titles, such as "Term, 2026, Fall", has words where the table has figures.
  const fitsBelow = (cells: string[]) =>
    !below ||
    cells.every(
      (cell, j) => !isNumeric(below[j] ?? '') || isNumeric(cell) || meansNoAnswer(cell.trim()) || j === teacherAt,
    );
  const isData = (cells: string[]) =>
    hasFigures(cells) &&
    Boolean(cells[teacherAt]?.trim()) &&
    3 * filled(cells).length > 2 * width &&
    width > 2 &&
    fitsBelow(cells);
  const above = sheet.preview.slice(0, at);
  return above.filter(isData).length >= FEWEST_ROWS_BEFORE_HEADER
    ? { header, headerAt: above.findIndex(isData) }
    : undefined;
}

function findStart(
  sheet: Sheet,
  keys: string[],
  { header }: IntakeSettings,
): Pick<Layout, 'header' | 'headerAt'> | undefined {
  const headerAt = findHeader(sheet.preview, keys.length > 0 ? keys : undefined);
  const late = keys.length > 0 ? findLateHeader(sheet, keys, headerAt) : undefined;
  if (late) return late;
  const isDeclared = header && (keys.length === 0 || (headerAt === undefined && positionOf(header, keys) >= 0));
  if (isDeclared)
    return {
      header,
      headerAt: Math.max(
        0,
        sheet.preview.findIndex((cells) => filled(cells).length > 1),
      ),
    };
  return headerAt === undefined ? undefined : { headerAt };
}

function skipOf(settings: IntakeSettings, fileName: string, sheet: Sheet): Layout['skip'] {
  const { withoutTeacher, where, rows = [] } = settings.skip ?? {};
  const names = [baseName(fileName), `${baseName(fileName)}#${sheet.name}`];
  return {
    where,
    rows: new Set(rows.flatMap(({ file, numbers }) => (names.includes(file) ? numbers : []))),
    teacherParts: withoutTeacher ? teacherHeaders(settings).slice(1).map(nameKey) : undefined,
  };
}

/** Undefined for a sheet that is hidden, or has no header with one of `keys`. */
export function layoutOf(
  sheet: Sheet,
  { delimiter }: TableFile,
  settings: IntakeSettings,
  { keys = teacherKeys(settings), fileName = '' } = {},
): Layout | undefined {
  const start = sheet.hidden ? undefined : findStart(sheet, keys, settings);
  return (
    start && {
      ...start,
      keys,
      details: detailKeys(settings),
      wanted: new Set([...namedKeys(settings), ...USUAL_HEADERS.rating]),
      isText: delimiter !== undefined,
      skip: skipOf(settings, fileName, sheet),
    }
  );
}
