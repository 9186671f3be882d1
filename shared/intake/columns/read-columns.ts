import { unique } from '../../domain/common/collections.ts';
import { Findings } from '../files/findings.ts';
import type { OpenedFile } from '../files/open.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { Cells } from '../tables/cells.ts';
import { readTable } from '../tables/table.ts';
import { pivotWider } from './pivot.ts';
import { findKeys, findRoles } from './roles.ts';

/** A file as a table with a column per indicator, and what each column is for. */
export function readColumns(
  file: OpenedFile,
  settings: IntakeSettings,
  term: string,
  teacher: 'required' | 'optional',
) {
  const written = readTable(file, settings, teacher);
  // Problems are discarded here: in a table with a row per question, a missing column may appear after the pivot.
  const { question, value, ...others } = findKeys({ ...written, findings: new Findings(file.name) }, term);
  const table = question && value ? pivotWider(written, { ...others, question, value }) : written;
  const keys = findKeys(table, term);
  const cells = new Cells(table);
  const roles = findRoles(table, keys, cells);
  if (roles.indicators.length === 0 && settings.listed.length === 0) {
    const ignored = roles.shown.filter(({ reason }) => reason).map(({ column, reason }) => `"${column}" (${reason})`);
    const passed = ignored.length > 0 ? `; passed over: ${unique(ignored).slice(0, 10).join(', ')}` : '';
    table.findings.add({ cause: `no column of numbers or answers can serve as an indicator${passed}` });
  }
  return { table, cells, roles };
}
