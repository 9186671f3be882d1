import { Rejection } from '../../domain/common/rejection.ts';
import type { InputFile } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { fieldsOfFileName } from '../files/file-name.ts';
import { teacherKeys } from '../files/find-header.ts';
import { Findings } from '../files/findings.ts';
import { openTableFile } from '../files/open.ts';
import type { Row } from '../files/sheet.ts';
import { programmeForFile } from '../programme/for-file.ts';
import { type IntakeSettings, intakeSettings } from '../programme/settings.ts';
import { layoutOf } from '../tables/layout.ts';
import { editsOfTable, editsOfText } from './sheet-edits.ts';
import type { Subject } from './subject.ts';

/** What an erasure does to one file. */
export interface FileErasure {
  /** `delete` if the file holds nobody else, or is too broken to tell whose rows are whose. */
  action: 'keep' | 'rewrite' | 'delete';
  /** Whether some rows are the person's own, as opposed to mentioning them. */
  hasRows: boolean;
  /** Whether the file could be read as a table. */
  isUnderstood: boolean;
  /** The teachers beside whose ids the person's stands in another column. */
  beside?: string[];
  rewrite?(): Promise<Uint8Array>;
}

async function planUnder({ name, bytes }: InputFile, settings: IntakeSettings, subject: Subject): Promise<FileErasure> {
  const findings = new Findings(name);
  const tableFile = await openTableFile(bytes, settings, findings);
  const layoutsWith = (keys: string[]) =>
    tableFile.sheets.map((sheet) =>
      layoutOf({ ...sheet, hidden: false }, tableFile, settings, { keys, fileName: name }),
    );
  const owner = fieldsOfFileName(name, settings).teacher;
  const withTeacher = layoutsWith(teacherKeys(settings));
  const hasTeacher = withTeacher.some(Boolean);
  if (!hasTeacher && owner && subject.without(owner) === null)
    return { action: 'delete', hasRows: true, isUnderstood: true };

  const layouts = !hasTeacher && (owner || settings.headerPattern) ? layoutsWith([]) : withTeacher;
  const edits = tableFile.sheets.map((sheet, i) => {
    const layout = layouts[i];
    // A hidden sheet is not read, so its faults are none of the file's.
    const own = sheet.hidden ? new Findings(name) : findings;
    const found = layout && editsOfTable(sheet, layout, settings, subject, own);
    return found && !own.hasProblems ? found : editsOfText(sheet, subject);
  });
  const isUnderstood = layouts.some(Boolean) && !findings.hasProblems;
  const hasRows = edits.some(({ theirs }) => theirs > 0);
  const isFound = edits.some(({ found }) => found) || subject.mentions(tableFile.otherText());
  const facts = { hasRows, isUnderstood, beside: edits.flatMap(({ beside }) => beside) };
  if (!isFound) return { action: 'keep', ...facts };
  if (!isUnderstood || edits.every(({ kept }) => kept === 0)) return { action: 'delete', ...facts };
  const rewrite = () =>
    tableFile.write(
      tableFile.sheets.map((sheet, i) => {
        const rows: Row[] = [];
        sheet.eachRow((cells, row, types) => {
          while (rows.length < row - 1) rows.push({ cells: [] });
          const edited = edits[i].rows.get(row) ?? cells;
          rows.push({ cells: edited, types: types?.map((type, j) => (edited[j] === cells[j] ? type : 'text')) });
        });
        while (rows.at(-1)?.cells.every((cell) => cell === '')) rows.pop();
        const title = sheet.name && (subject.without(sheet.name) === null ? 'erased' : subject.redact(sheet.name));
        return { name: title, hidden: sheet.hidden, rows };
      }),
    );
  return { action: 'rewrite', ...facts, rewrite };
}

/**
 * Says how to take a person's rows, and their name in anyone else's, out of a file. It is read under the first of the
 * programme files that makes sense of it.
 */
export async function planErasure(
  file: InputFile,
  programmes: readonly Programme[],
  subject: Subject,
): Promise<FileErasure> {
  let fallback: FileErasure | undefined;
  if (file.bytes.length === 0) return { action: 'keep', hasRows: false, isUnderstood: false };
  for (const programme of programmes) {
    try {
      const plan = await planUnder(file, intakeSettings(programmeForFile(programme, file.name)), subject);
      if (plan.isUnderstood) return plan;
      fallback ??= plan;
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
    }
  }
  // Nobody can tell who is in a file that cannot be opened.
  return fallback ?? { action: 'delete', hasRows: false, isUnderstood: false };
}
