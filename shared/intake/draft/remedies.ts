/** For each kind of problem in a file, the key of a programme that gets the file through. */
import { unique } from '../../domain/common/collections.ts';
import { tidy } from '../../domain/common/names.ts';
import type { Problem } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import type { FileColumns } from '../columns/read-columns.ts';
import { baseName } from '../files/file-name.ts';
import { Findings, isQuotable } from '../files/findings.ts';
import { type Column, countCells } from '../tables/column.ts';
import { groupRows } from '../values/groups.ts';
import { labelsOf } from '../values/labels.ts';
import { LIKELY_ROLE } from '../vocabulary/usual-headers.ts';
import type { Draft } from './draft.ts';

/** Up to this many texts, in up to this share of a column's cells, are taken for codes or slips. */
const MOST_CODES = 5;
const MOST_CODED = 0.25;
/** Where more rows than this share lack a teacher, they may continue the rows above them. */
const FEW_WITHOUT_TEACHER = 0.2;
const NO_OPINION =
  /\b(skip\w*|unable|cannot|can['’]t|not (sure|observed|rated|asked|relevant)|unsure|no (basis|data|comment)|decline\w*|prefer not|omit\w*|absent|blank)\b/i;

type Remedy = (draft: Draft, columns: FileColumns, problems: Problem[]) => void;

/**
 * Whether the rows without a teacher may belong to the one above, as in a pivot table. Subtotals differ: one may come
 * first, and they have no section, or count as many responses as the rows above them together.
 */
function mayContinueRows({ table, roles }: FileColumns): boolean {
  const blank = [...Array(table.rows).keys()].filter((row) => roles.teacher[0].text(row).trim() === '');
  if (blank.length <= Math.max(1, FEW_WITHOUT_TEACHER * table.rows) || blank[0] === 0) return false;
  const detail = roles.section ?? roles.course[0];
  const responsesIn = (row: number) => Number(roles.responses?.text(row));
  const isSubtotal = (row: number, i: number) => {
    let total = 0;
    for (let above = (blank[i - 1] ?? -1) + 1; above < row; above++) total += responsesIn(above);
    return detail?.text(row).trim() === '' || total === responsesIn(row);
  };
  return 2 * blank.filter(isSubtotal).length <= blank.length;
}

const skipRows: Remedy = ({ keys, unsettled }, columns) => {
  const { table, roles } = columns;
  const { kinds } = table.findings;
  if (kinds.has('no term') && roles.term) {
    const labels = labelsOf(roles.term);
    const texts = unique(roles.term.texts.filter((_, code) => !labels[code]).map(tidy));
    keys.skip = { ...keys.skip, where: [{ column: roles.term.name, texts }] };
  }
  if (!kinds.has('no teacher')) return;
  if (!mayContinueRows(columns)) keys.skip = { ...keys.skip, withoutTeacher: true };
  else if (!unsettled.some((line) => line.includes('fillDown'))) {
    unsettled.push(
      `Many rows have no teacher. If they belong to the teacher above them, set fillDown: [${roles.teacher[0].name}].`,
    );
  }
};

/** Rows with too many or too few cells, if they are few. */
const skipRagged: Remedy = ({ keys }, { table }) => {
  const numbers = table.findings.raggedRows;
  if (numbers.length === 0 || numbers.length > Math.max(1, table.rows / 20) || keys.skip?.rows) return;
  keys.skip = {
    ...keys.skip,
    rows: [{ file: baseName(table.findings.file), numbers: numbers.toSorted((a, b) => a - b) }],
  };
};

/** A few codes or slips in a column become "no answer". A column with more of them is left out. */
const settleCells: Remedy = ({ keys, leftOut }, { cells, roles }, problems) => {
  const answers = [...roles.indicators, ...roles.ratings, ...(roles.rating ? [roles.rating] : [])];
  const isSoundElsewhere = (text: string) =>
    answers.some(({ texts, faulty }) => texts.some((other, code) => !faulty.has(code) && tidy(other) === text));
  for (const column of answers.filter(({ faulty }) => faulty.size > 0)) {
    const problem = problems.find((one) => one.column === column.name);
    if (problem?.cause.includes('set decimal')) continue;
    const texts = unique([...column.faulty].map((code) => tidy(column.texts[code])));
    const isRare =
      countCells(column, (_, code) => column.faulty.has(code)) <=
      Math.max(1, MOST_CODED * countCells(column, () => true));
    // An unknown word among answer words may be an answer, and leaving it out would bias the mean.
    const hasWords = cells.words([column]).length > 0;
    const isCode = (text: string) =>
      isQuotable(text) && !isSoundElsewhere(text) && (NO_OPINION.test(text) || (isRare && !hasWords));
    if (texts.length <= MOST_CODES && texts.every(isCode))
      keys.notApplicable = unique([...(keys.notApplicable ?? []), ...texts]);
    else if (roles.indicators.includes(column) && roles.indicators.some(({ faulty }) => faulty.size === 0))
      leftOut.set(column.name, problem?.cause ?? 'not all its values are numbers');
  }
  if (roles.enrolled?.faulty.size) {
    leftOut.set(roles.enrolled.name, 'not all its values are counts');
    keys.columns.enrolled = undefined;
  }
};

/** Repeated summaries are told apart by a column of labels, if there is one. Otherwise they are pooled. */
const settleRepeats: Remedy = ({ keys }, { table, roles }) => {
  if (!table.findings.kinds.has('repeated summary')) return;
  const repeated = groupRows({ ...table, findings: new Findings('') }, roles, UNDATED).filter(
    ({ rows }) => rows.length > 1,
  );
  const tellsApart = (column: Column) =>
    column.texts.length < table.rows &&
    repeated.every(
      ({ rows }) =>
        new Set(rows.map((row) => column.code(row))).size === rows.length && rows.every((row) => column.code(row) > 0),
    );
  const labels = roles.shown
    .filter(({ reason }) => reason === 'text' || reason === 'names the course' || reason === `${LIKELY_ROLE} section`)
    .map(({ column }) => column);
  const column = table.columns.find((one) => labels.includes(one.name) && tellsApart(one));
  const role = (['section', 'course'] as const).find((one) => [roles[one] ?? []].flat().length === 0);
  const hasStudents =
    !roles.responses &&
    table.columns.some(({ key }) => /timestamp|^student(id|name|email)?$|^responseid|^respondent|^submi/.test(key));
  if (hasStudents) keys.repeatedRows = 'responses';
  else if (column && role) keys.columns[role] = column.name;
  else keys.repeatedRows = 'pool';
};

const ignoreCase: Remedy = ({ keys }, { table }) => {
  if (table.findings.kinds.has('letter case')) keys.ignoreCase = true;
};

/** Changes the draft so that it gets past these problems, as far as a key can. False if no key helps. */
export function applyRemedies(draft: Draft, columns: FileColumns, problems: Problem[]): boolean {
  const stateOf = () => JSON.stringify([draft.keys, [...draft.leftOut]]);
  const before = stateOf();
  for (const remedy of [skipRows, skipRagged, ignoreCase, settleRepeats]) remedy(draft, columns, problems);
  // A faulty cell may lie in a row that is now left out.
  if (stateOf() === before) settleCells(draft, columns, problems);
  return stateOf() !== before;
}
