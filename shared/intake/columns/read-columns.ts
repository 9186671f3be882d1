import { unique } from '../../domain/collections.ts';
import type { InputFile } from '../../domain/dataset.ts';
import { Findings } from '../files/findings.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { readTable } from '../tables/table.ts';
import { Cells } from '../values/cells.ts';
import { widen } from './long.ts';
import { findKeys, findRoles } from './roles.ts';

/** A file as a table with a column per indicator, and what each column is for. */
export async function readColumns(
  file: InputFile,
  settings: IntakeSettings,
  term: string,
  teacher: 'required' | 'optional',
) {
  const written = await readTable(file, settings, teacher);
  // A first look, whose findings would be premature: a role's column may yet turn up among the questions.
  const { question, value, ...others } = findKeys({ ...written, findings: new Findings(file.name) }, term);
  const table = question && value ? widen(written, { ...others, question, value }) : written;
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
