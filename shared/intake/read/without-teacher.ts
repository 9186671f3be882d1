import { tidy } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { InputFile } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { positionOf } from '../files/find-header.ts';
import { Findings } from '../files/findings.ts';
import { openTableFile } from '../files/open.ts';
import type { Row, Sheet, TableFile } from '../files/sheet.ts';
import { type IntakeSettings, intakeSettings } from '../programme/settings.ts';
import { classifyRows } from '../tables/classify-rows.ts';
import { layoutOf } from '../tables/table.ts';
import { labelOf } from '../values/labels.ts';

const ERASED = 'erased';

/** The ways in which a cell can name the person. */
function matcher(teacher: string) {
  const id = tidy(teacher);
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}])${id.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?![\\p{L}\\p{N}])`,
    'giu',
  );
  const within = (cell: string) => tidy(cell).search(pattern) >= 0;
  // "7" and "A" are also answers, grades and parts of dates, so they count only where a teacher is expected.
  const isDistinctive = /\p{L}/u.test(id) ? id.length >= 3 || /[^ -~]/.test(id) : id.length >= 5;
  const key = teacherKey(id);
  return {
    is: (cell: string) => teacherKey(labelOf(cell).replace(/^(\d+)\.0$/, '$1')) === key,
    within,
    mentions: (cell: string) => isDistinctive && within(cell),
    redact: (cell: string) => tidy(cell).replace(pattern, ERASED),
  };
}

type Matcher = ReturnType<typeof matcher>;

/** What becomes of each row that changes: null removes it. */
interface Edits {
  rows: Map<number, string[] | null>;
  found: boolean;
  /** How many rows of other people's data remain. */
  kept: number;
}

function editsOf(
  sheet: Sheet,
  tableFile: TableFile,
  settings: IntakeSettings,
  person: Matcher,
  findings: Findings,
): Edits {
  const edits: Edits = { rows: new Map(), found: false, kept: 0 };
  const change = (row: number, cells: string[] | null) => {
    edits.rows.set(row, cells);
    edits.found = true;
  };
  const layout = layoutOf(sheet, tableFile, settings);
  if (!layout) {
    sheet.eachRow((cells, row) => cells.some((cell) => person.is(cell) || person.mentions(cell)) && change(row, null));
    return edits;
  }
  // The cells that identify other people's evaluations must stay as they are.
  let [teacherAt, keys] = [0, [0]];
  classifyRows(
    sheet,
    layout,
    {
      header(names, at) {
        [teacherAt, keys] = [at, [at, ...layout.details.map((usual) => positionOf(names, usual))]];
      },
      data(cells, row) {
        if (person.is(cells[teacherAt] ?? '')) return change(row, null);
        edits.kept++;
        const names = (cell: string, j: number) => !keys.includes(j) && person.mentions(cell);
        if (cells.some(names))
          change(
            row,
            cells.map((cell, j) => (names(cell, j) ? person.redact(cell) : cell)),
          );
      },
      skip(kind, cells, row) {
        const isNamed = cells.some(person.mentions) || (kind !== 'title' && person.within(cells[teacherAt] ?? ''));
        if (isNamed) change(row, null);
        // A total would give the person's figures away by subtraction.
        else if (kind === 'total') edits.rows.set(row, null);
      },
    },
    findings,
  );
  return edits;
}

function occursIn({ sheets }: TableFile, person: Matcher): boolean {
  let occurs = false;
  for (const sheet of sheets) {
    sheet.eachRow((cells) => {
      occurs ||= cells.some((cell) => person.is(cell) || person.mentions(cell));
    });
  }
  return occurs;
}

async function rewrite({ name, bytes }: InputFile, settings: IntakeSettings, person: Matcher) {
  const findings = new Findings(name);
  const tableFile = await openTableFile(bytes, settings, findings);
  const edits = tableFile.sheets.map((sheet) => editsOf(sheet, tableFile, settings, person, findings));
  const isElsewhere = person.mentions(tableFile.otherText());
  if (findings.hasProblems)
    return person.within(tableFile.otherText()) || occursIn(tableFile, person) ? 'unrewritable' : null;
  if (!isElsewhere && !edits.some(({ found }) => found)) return null;
  if (edits.every(({ kept }) => kept === 0)) return 'unrewritable';
  return tableFile.write(
    tableFile.sheets.map((sheet, i) => {
      const rows: Row[] = [];
      sheet.eachRow(
        (cells, row, types) =>
          edits[i].rows.get(row) !== null && rows.push({ cells: edits[i].rows.get(row) ?? cells, types }),
      );
      const title = sheet.name && person.mentions(sheet.name) ? person.redact(sheet.name) : sheet.name;
      return { name: title, hidden: sheet.hidden, rows };
    }),
  );
}

/**
 * The file without this teacher's rows, and without the id in anyone else's. Null if the id is not in it.
 * 'unrewritable' if the file has to go instead: it holds nobody else, or it is too broken to tell whose rows are whose.
 */
export async function withoutTeacher(
  file: InputFile,
  programme: Programme,
  teacher: string,
): Promise<Uint8Array | null | 'unrewritable'> {
  if (file.bytes.length === 0) return null;
  try {
    return await rewrite(file, intakeSettings(programme), matcher(teacher));
  } catch (error) {
    if (error instanceof Rejection) return 'unrewritable';
    throw error;
  }
}
