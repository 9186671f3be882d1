/** What must change in one sheet of a file for a person to be gone from it. */
import { nameKey } from '../../domain/common/names.ts';
import { matchPattern } from '../../domain/programme/pattern.ts';
import { argmax } from '../../numerics/stats.ts';
import { positionOf } from '../files/find-header.ts';
import type { Findings } from '../files/findings.ts';
import type { Sheet } from '../files/sheet.ts';
import { type IntakeSettings, teacherHeaders } from '../programme/settings.ts';
import { classifyRows } from '../tables/classify-rows.ts';
import type { Layout } from '../tables/layout.ts';
import { labelOf } from '../vocabulary/label.ts';
import { ROSTER_HEADERS, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import type { Subject } from './subject.ts';

export interface SheetEdits {
  /** The new cells of each row that changes. A row that goes is left empty, so that the others keep their numbers. */
  rows: Map<number, string[]>;
  /** How many rows are the person's own, and how many of other people's remain. */
  theirs: number;
  kept: number;
  /** Whether the person is in the sheet at all. */
  found: boolean;
  /** The other teachers whose first row has the person's id in another column, as a name beside an id does. */
  beside: string[];
}

const noEdits = (): SheetEdits => ({ rows: new Map(), theirs: 0, kept: 0, found: false, beside: [] });

/** Data frames write the id 1002 as 1002.0. */
const idIn = (cell = '') => labelOf(cell).replace(/^(\d+)\.0$/, '$1');

/** What each column under one header is for. */
function columnsOf(names: string[], teacherAt: number, layout: Layout, settings: IntakeSettings, subject: Subject) {
  const { columns, fillDown = [], headerPattern } = settings;
  const at = (headers: (string | undefined)[]) =>
    headers.flatMap((header) => (header ? positionOf(names, [nameKey(header)]) : [])).filter((j) => j >= 0);
  const keys = names.map(nameKey);
  const roleKeys = [...layout.wanted, ...layout.details.flat(), ...USUAL_HEADERS.department, ...ROSTER_HEADERS.name];
  const mayName = at([...(columns.comments ?? []), columns.expert]);
  const isTheirs = (name: string) => {
    const teacher = headerPattern && matchPattern(headerPattern, name)?.teacher;
    return teacher && subject.without(teacher) === null;
  };
  return {
    teacher: layout.keys.length === 0 ? [] : [teacherAt, ...at(teacherHeaders(settings).slice(1))],
    /** Other people's results depend on these, so they stay even where they equal the id. */
    fixed: new Set([...keys.keys()].filter((j) => roleKeys.includes(keys[j]) && !mayName.includes(j))),
    chair: columns.chair ? at([columns.chair])[0] : positionOf(names, ROSTER_HEADERS.chair),
    filledDown: at(fillDown),
    theirs: new Set([...names.keys()].filter((j) => isTheirs(names[j]))),
  };
}

export function editsOfTable(
  sheet: Sheet,
  layout: Layout,
  settings: IntakeSettings,
  subject: Subject,
  findings: Findings,
): SheetEdits {
  const edits = noEdits();
  let columns = columnsOf([], 0, layout, settings, subject);
  /** For the columns that are filled down: the last text, and whether the row that held it is gone. */
  const above = new Map<number, { text: string; isGone: boolean }>();
  const remains = new Map<string, string | null>();
  const handled = new Set<number>();
  const theirColumns = new Set<number>();

  function takeRow(written: string[], row: number): void {
    handled.add(row);
    const cells = [...written];
    for (const j of columns.filledDown) if (cells[j]?.trim()) above.set(j, { text: cells[j], isGone: false });
    const id = columns.teacher
      .map((j) => idIn(cells[j]?.trim() ? cells[j] : above.get(j)?.text))
      .filter(Boolean)
      .join(' ');
    if (!remains.has(id)) {
      remains.set(id, subject.without(id));
      if (remains.get(id) === id && cells.some((cell) => subject.without(cell) === null)) edits.beside.push(id);
    }
    const rest = remains.get(id) ?? null;
    if (rest === null) {
      for (const [j, last] of above) last.isGone ||= Boolean(cells[j]?.trim());
      edits.rows.set(row, []);
      edits.theirs++;
      edits.found = true;
      return;
    }
    edits.kept++;
    for (const [j, cell] of written.entries()) {
      if (columns.theirs.has(j) || (j === columns.chair && subject.without(cell) === null)) cells[j] = '';
      else if (!columns.fixed.has(j) && !columns.teacher.includes(j)) cells[j] = subject.redact(cell);
    }
    for (const [j, last] of above) {
      if (last.isGone) cells[j] = last.text;
      last.isGone = false;
    }
    if (rest !== id) for (const j of columns.teacher) cells[j] = j === columns.teacher[0] ? rest : '';
    if (cells.every((cell, j) => cell === written[j])) return;
    edits.rows.set(
      row,
      Array.from(cells, (cell) => cell ?? ''),
    );
    edits.found = true;
  }

  classifyRows(
    sheet,
    layout,
    {
      header(names, teacherAt) {
        columns = columnsOf(names, teacherAt, layout, settings, subject);
        for (const j of columns.theirs) theirColumns.add(j);
      },
      data: takeRow,
      skip(kind, cells, row) {
        handled.add(row);
        const teacher = columns.teacher
          .map((j) => idIn(cells[j]))
          .filter(Boolean)
          .join(' ');
        const labels = kind === 'total' ? [teacher, teacher.replace(/ ?(sub-?)?(total|average):?$/i, '')] : [teacher];
        const isNamed =
          cells.some(subject.mentions) || (kind !== 'title' && labels.some((id) => subject.without(id) !== id));
        // A total would give the person's figures away by subtraction.
        if (isNamed || kind === 'total') edits.rows.set(row, []);
        edits.found ||= isNamed;
      },
    },
    findings,
  );
  if (theirColumns.size === 0) return edits;
  // The rows that are left are the header's.
  sheet.eachRow((cells, row) => {
    if (!handled.has(row))
      edits.rows.set(
        row,
        cells.map((cell, j) => (theirColumns.has(j) && cell ? `erased ${j + 1}` : cell)),
      );
  });
  return { ...edits, theirs: edits.theirs + 1, found: true };
}

/** In a sheet without a known header, the teachers are taken to be in the column with the most ids. */
export function editsOfText(sheet: Sheet, subject: Subject): SheetEdits {
  const ids: Set<string>[] = [];
  sheet.eachRow((cells) => {
    cells.forEach((cell, j) => {
      ids[j] ??= new Set();
      if (subject.isTeacher(idIn(cell))) ids[j].add(cell);
    });
  });
  const teacherAt = argmax(ids.map(({ size }) => size));
  const edits = noEdits();
  sheet.eachRow((cells, row) => {
    const isTheirs = subject.without(idIn(cells[teacherAt])) !== idIn(cells[teacherAt]);
    if (isTheirs) edits.theirs++;
    if (isTheirs || cells.some(subject.mentions)) edits.rows.set(row, []);
  });
  return { ...edits, found: edits.rows.size > 0 };
}
