import { nameKey, quoted } from '../../domain/common/names.ts';
import type { ColumnRole, Reading } from '../../domain/dataset.ts';
import { headersOf, matchQuestions } from '../../domain/programme/question.ts';
import type { Columns } from '../../domain/programme/reading.ts';
import { declaredSource } from '../programme/for-file.ts';
import { questionHeaders } from '../programme/settings.ts';
import type { Cells } from '../tables/cells.ts';
import { type Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { likelyRole } from '../vocabulary/likely-headers.ts';
import { USUAL_HEADERS } from '../vocabulary/usual-headers.ts';
import { whyNoIndicator } from './indicators.ts';
import { columnWithKey, type Keys, keyColumns } from './keys.ts';
import { findRosterColumns, isRoster, type RosterColumns } from './roster-columns.ts';

export interface Roles extends Keys {
  kind: NonNullable<Reading['kind']>;
  indicators: Column[];
  roster?: RosterColumns;
  /** Each column's role, for the receipt. */
  shown: ColumnRole[];
}

/** Without these, a survey's rows would be pooled or counted wrongly. Other sources often have none. */
const SURVEY_ROLES = ['section', 'course', 'responses', 'expert'] as const;
/** A survey may lack these even if the programme names them, since their absence makes no number wrong. */
const OPTIONAL_ROLES = [
  'term',
  'department',
  'crossList',
  'enrolled',
  'rating',
  'ratings',
  'audit',
  'comments',
] as const;

const hasHeader = ({ columns }: Table, name: string) => columns.some(({ key }) => key === nameKey(name));

/** The indicators that the programme lists or describes, under any of their headers and any numbering. */
function namedIndicators(table: Table, taken: Set<Column>) {
  const free = table.columns.filter((column) => column.name && !taken.has(column));
  const headers = free.map(({ name }) => name);
  const { listed, questions } = table.settings;
  const positions = matchQuestions(listed, headers);
  const described = questionHeaders(table.settings).flatMap((header) => matchQuestions([header], headers));
  const keys = new Set([...positions, ...described].flatMap((at) => free[at]?.key ?? []));
  return {
    columns: [...keys].flatMap((key) => columnWithKey(table, key) ?? []),
    lacking: listed.filter(
      (id, i) =>
        positions[i] < 0 && headersOf(questions, id).every((header) => matchQuestions([header], headers)[0] < 0),
    ),
  };
}

/** Reports the columns that the programme names and the file lacks. `isSurvey` if it has all the listed indicators. */
function checkMissing(table: Table, keys: Keys, roles: Roles, isSurvey: boolean): void {
  const { findings, settings } = table;
  const report = (role: keyof Columns, isError: boolean) => {
    const names = [settings.columns[role] ?? []].flat();
    const found = keyColumns(keys).filter(([other]) => other === role).length;
    if (found >= names.length) return;
    const cause = `the programme names ${quoted(
      names.filter((name) => !hasHeader(table, name)),
      20,
    )} for ${role}, but the file has no such column`;
    if (isError || (found > 0 && (role === 'teacher' || role === 'course'))) findings.add({ cause });
    else if (roles.kind === 'indicators' && role !== 'teacher') findings.notes.push(`T${cause.slice(1)}.`);
  };
  report('teacher', false);
  const unused = roles.shown.filter(({ reason }) => reason).map(({ column }) => column);
  const isRenamed = (role: string) => roles.kind === 'indicators' && unused.some((name) => likelyRole(name) === role);
  for (const role of SURVEY_ROLES) report(role, isSurvey || isRenamed(role));
  const hasUsualRating = unused.some((name) => USUAL_HEADERS.rating.includes(nameKey(name)));
  for (const role of OPTIONAL_ROLES) report(role, role.startsWith('rating') && hasUsualRating);
}

function showRoles(
  table: Table,
  roleOf: Map<Column, string>,
  reasonOf: (column: Column) => string | undefined,
): ColumnRole[] {
  return table.columns.flatMap((column, j): ColumnRole[] => {
    if (!column.name && isBlank(column)) return [];
    const [name, role] = [column.name || `column ${j + 1}`, roleOf.get(column)];
    return [role ? { column: name, role } : { column: name, role: 'ignored', reason: reasonOf(column) }];
  });
}

/** Gives every column its role, and tells from them what kind of file this is. */
export function findRoles(table: Table, keys: Keys, cells: Cells): Roles {
  const { settings } = table;
  const taken = new Set(keyColumns(keys).map(([, column]) => column));
  const ignored = new Set(settings.columns.ignore?.map(nameKey));
  const named = namedIndicators(table, new Set([...taken, ...table.columns.filter(({ key }) => ignored.has(key))]));
  const used = new Set([...taken, ...named.columns].map(({ key }) => key));
  const reasons = new Map<Column, string>();
  let indicators = named.columns;
  for (const column of table.columns) {
    const reason =
      (used.has(column.key) && 'a copy of another column') ||
      (ignored.has(column.key) && 'listed under ignore') ||
      (settings.listed.length > 0 && 'not among the indicators of the programme') ||
      whyNoIndicator(column, cells.of(column), table.rows);
    if (reason) reasons.set(column, reason);
    else {
      indicators.push(columnWithKey(table, column.key) ?? column);
      used.add(column.key);
    }
  }
  const declared = declaredSource(settings, table.findings.file)?.kind;
  const rosterColumns = findRosterColumns(table, keys);
  const isRated = keys.rating !== undefined || keys.ratings.length > 0;
  const roster =
    (declared ? declared === 'roster' : !isRated && isRoster(table, keys, rosterColumns, indicators)) && rosterColumns;
  const hasRatingsAlone = declared ? declared === 'ratings' : isRated && indicators.length === 0;
  const kind = roster ? 'roster' : hasRatingsAlone ? 'ratings' : 'indicators';
  if (kind !== 'indicators') {
    for (const column of indicators) reasons.set(column, roster ? 'not read from a roster' : 'not read from ratings');
    indicators = [];
  }
  const roleOf = new Map<Column, string>([
    ...indicators.map((column) => [column, 'indicator'] as const),
    ...Object.entries(roster || {}).flatMap(([role, columns]) =>
      columns.map((column: Column) => [column, role] as const),
    ),
    // A column with several roles is shown under the first, and as an attribute only if it has no other.
    ...keys.audit.map((column) => [column, 'audit'] as const),
    ...keyColumns({ ...keys, audit: [] })
      .reverse()
      .map(([role, column]) => [column, role === 'ratings' ? 'rating' : role] as const),
  ]);
  const shown = showRoles(table, roleOf, (column) => reasons.get(column));
  const roles: Roles = { ...keys, kind, indicators, shown, ...(roster && { roster }) };
  const hasAll = settings.listed.length > 0 && named.lacking.length === 0;
  checkMissing(table, keys, roles, kind === 'indicators' && (declared ? declared === 'survey' : hasAll));
  if (indicators.length > 0 && named.lacking.length > 0)
    table.findings.notes.push(`Of the programme's indicators, the file has no column for ${quoted(named.lacking)}.`);
  return roles;
}
