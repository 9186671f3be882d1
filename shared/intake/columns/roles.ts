import { nameKey, quoted, tidy, wordsOf } from '../../domain/common/names.ts';
import type { ColumnRole } from '../../domain/dataset.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { namedKeys } from '../programme/settings.ts';
import type { Cells } from '../tables/cells.ts';
import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { PANEL_HEADER, USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import { whyNoIndicator } from './indicators.ts';
import { findTermColumns } from './term-columns.ts';

type SingleRole = Exclude<keyof Columns, 'ratings' | 'indicators' | 'audit' | 'ignore'>;

/** The columns that say whose row it is and how it was rated. */
export type Keys = Partial<Record<SingleRole | 'year', Column>> & { ratings: Column[]; audit: Column[] };

export interface Roles extends Keys {
  indicators: Column[];
  shown: ColumnRole[];
}

/** A file may lack these columns even if the programme names them, since their absence makes no number wrong. */
const OPTIONAL_ROLES = ['term', 'department', 'enrolled', 'rating', 'ratings', 'audit'];
const SINGLE_ROLES = [...Object.keys(USUAL_HEADERS), 'course'] as SingleRole[];

export function isBlank({ texts }: Column): boolean {
  return texts.every((text) => text.trim() === '');
}

export function keyColumns(keys: Keys): [role: string, column: Column][] {
  return Object.entries(keys).flatMap(([role, columns]) =>
    [columns ?? []].flat().map((column): [string, Column] => [role, column]),
  );
}

/** The column with this header. Two of them must agree in every row, or one be empty. */
function only({ columns, rows, findings }: Table, key: string): Column | undefined {
  const all = columns.filter((column) => column.key === key);
  const [first, ...others] = all.filter((column) => !isBlank(column));
  for (const other of others) {
    let row = 0;
    while (row < rows && tidy(other.text(row)) === tidy(first.text(row))) row++;
    if (row < rows)
      findings.add({ column: first.name, cause: 'two columns have this header, but other values; rename one' });
  }
  return first ?? all[0];
}

function named(table: Table, role: string, names: readonly string[] = []): Column[] {
  const found = names.map((name) => only(table, nameKey(name)));
  const missing = quoted(
    names.filter((_, i) => !found[i]),
    20,
  );
  const cause = `the programme names ${missing} for ${role}, but the file has no such column`;
  const hasUsual = role.startsWith('rating') && table.columns.some(({ key }) => USUAL_HEADERS.rating.includes(key));
  if (missing && OPTIONAL_ROLES.includes(role) && !hasUsual) table.findings.notes.push(`T${cause.slice(1)}.`);
  else if (missing) table.findings.add({ cause });
  return found.filter((column) => column !== undefined);
}

/** Finds the columns that have a role other than indicator. `term` is the one that the file was sent for. */
export function findKeys(table: Table, term: string): Keys {
  const { columns: wanted } = table.settings;
  const taken = new Set([...namedKeys(table.settings), ...(wanted.ignore ?? []).map(nameKey)]);
  if (wanted.audit?.some((name) => USUAL_HEADERS.department.includes(nameKey(name)))) {
    for (const key of USUAL_HEADERS.department) taken.delete(key);
  }
  const usual = (keys: readonly string[] = []) => {
    const key = keys.find(
      (candidate) => !taken.has(candidate) && table.columns.some((column) => column.key === candidate),
    );
    return key === undefined ? undefined : only(table, key);
  };
  const keys: Keys = { ratings: named(table, 'ratings', wanted.ratings), audit: named(table, 'audit', wanted.audit) };
  for (const role of SINGLE_ROLES) {
    const name = wanted[role];
    keys[role] = name ? named(table, role, [name])[0] : usual(role === 'course' ? [] : USUAL_HEADERS[role]);
  }
  if (!keys.question || !keys.value || keys.value.texts.length < 2) {
    if (wanted.question || wanted.value)
      table.findings.add({ cause: 'a row per question needs both a question and a value column, with values' });
    keys.question = keys.value = undefined;
  }
  const panel = table.columns.filter(({ name, key }) => !taken.has(key) && PANEL_HEADER.test(wordsOf(name).join(' ')));
  if (wanted.ratings) keys.rating = undefined;
  else if (!keys.rating && panel.length > 1) keys.ratings = panel;
  return { ...keys, ...findTermColumns(keys.term, usual, term) };
}

/** Gives every column its role. */
export function findRoles(table: Table, keys: Keys, cells: Cells): Roles {
  const { columns: wanted, listed } = table.settings;
  const roles = new Map(keyColumns(keys).map(([role, column]) => [column, role === 'ratings' ? 'rating' : role]));
  const indicators = named(table, 'indicators', listed);
  const ignored = new Set(wanted.ignore?.map(nameKey));
  const used = new Set([...roles.keys(), ...indicators].map(({ key }) => key));
  function whyIgnored(column: Column): string | undefined {
    if (used.has(column.key)) return 'a copy of another column';
    if (ignored.has(column.key)) return 'listed under ignore';
    if (listed.length > 0) return 'not among the indicators of the programme';
    return whyNoIndicator(column, cells.of(column), table.rows);
  }
  const shown = table.columns.flatMap((column, j): ColumnRole[] => {
    if (!column.name && isBlank(column)) return [];
    const role = roles.get(column) ?? (indicators.includes(column) ? 'indicator' : undefined);
    const reason = role ? undefined : whyIgnored(column);
    if (!role && !reason) {
      indicators.push(only(table, column.key) ?? column);
      used.add(column.key);
    }
    const name = column.name || `column ${j + 1}`;
    return [reason ? { column: name, role: 'ignored', reason } : { column: name, role: role ?? 'indicator' }];
  });
  return { ...keys, indicators, shown };
}
