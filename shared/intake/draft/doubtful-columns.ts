/** Finds the columns of numbers that may be bookkeeping, going by what the file's other columns look like. */
import { wordsOf } from '../../domain/common/names.ts';
import { UNDATED } from '../../domain/dataset.ts';
import { hasCountHeader, isRank } from '../../domain/measurement.ts';
import { quantile } from '../../numerics/stats.ts';
import type { FileColumns } from '../columns/read-columns.ts';
import { Findings } from '../files/findings.ts';
import type { Column } from '../tables/column.ts';
import { variesWithin } from '../values/duplicates.ts';
import { groupRows } from '../values/groups.ts';
import { numberWithMark } from '../vocabulary/numbers.ts';

const PLACE = /(^| )(place|placing|position|pos)$/;
/** A short header only: "The workload was reasonable" says which end is better. */
const BURDEN = /^(\S+ )?(difficulty|workload|work load)( (mean|avg|average|rating))?$/;
/** With fewer rows, or fewer classes, any column may happen to be whole or to stay the same. */
const FEWEST_ROWS = 5;
const SHORT_SCALE = 5;
const LONGEST_SCALE = 10;

interface Profile {
  column: Column;
  /** Of the rows that hold a number, ascending. */
  values: Float64Array;
  kind: 'answers' | 'marks' | 'other';
  /** Whether it holds answer words or counts of answers, which leave no doubt. */
  isSure: boolean;
}

function profileOf({ table, cells }: FileColumns, column: Column): Profile {
  const numbers = cells.of(column).map((cell) => (cell?.number ? numberWithMark(cell.number, 'point') : Number.NaN));
  const values = Float64Array.from({ length: table.rows }, (_, row) => numbers[column.code(row)])
    .filter((value) => !Number.isNaN(value))
    .sort();
  const isSure = column.distributions !== undefined || cells.words([column]).length > 0;
  const [low, middle, high] = [0.2, 0.5, 0.8].map((share) => quantile(values, share));
  const isCount = hasCountHeader(column.name) || middle === 0 || low < 0;
  const isAnswers = isSure || (!isCount && high <= LONGEST_SCALE);
  return {
    column,
    values,
    isSure,
    kind: isAnswers ? 'answers' : !isCount && middle >= 30 && quantile(values, 1) <= 100 ? 'marks' : 'other',
  };
}

/** The columns on the scale that most share, if enough do to make the file a questionnaire. */
function itemsAmong(profiles: Profile[], isSurvey: boolean): Profile[] {
  const byKind = Map.groupBy(profiles, ({ kind }) => kind);
  const [answers = [], marks = []] = [byKind.get('answers'), byKind.get('marks')];
  const items = marks.length > answers.length ? marks : answers;
  return isSurvey || 2 * items.length >= profiles.length ? items : [];
}

/** Tests that set a column apart from most of a questionnaire's items, each with its reason. */
function oddities(
  columns: FileColumns,
  repeated: ReturnType<typeof groupRows>,
): [string, (profile: Profile) => boolean][] {
  const isLong = columns.table.rows >= FEWEST_ROWS;
  return [
    [
      'on a longer scale than the other items',
      (profile) =>
        profile.kind === 'answers' && profile.values.some((value) => value > SHORT_SCALE + 1 && value <= LONGEST_SCALE),
    ],
    ['whole numbers among averages', ({ values }) => isLong && values.every(Number.isInteger)],
    [
      'a yes-or-no code, or a share',
      (profile) =>
        isLong &&
        quantile(profile.values, 1) <= 2 &&
        (quantile(profile.values, 1) <= 1 || profile.values.every(Number.isInteger)),
    ],
    [
      'the same for all students of a class',
      ({ column }) => repeated.length >= FEWEST_ROWS && !variesWithin(repeated, (row) => column.code(row)),
    ],
  ];
}

/** The indicators that a draft leaves out, by header, each with the reason. */
export function doubtfulColumns(columns: FileColumns): Map<string, string> {
  const { table, roles } = columns;
  const all = roles.indicators.map((column) => profileOf(columns, column));
  const ranks = all.filter(
    ({ column, values, isSure }) =>
      !isSure && (isRank(column.name, [...values]) || PLACE.test(wordsOf(column.name).join(' '))),
  );
  const doubts = new Map(
    ranks.length < all.length ? ranks.map(({ column }) => [column.name, 'a rank, in which lower is better']) : [],
  );
  for (const { name, isShared } of roles.indicators) if (isShared) doubts.set(name, 'names no teacher');
  const repeated = groupRows({ ...table, findings: new Findings('') }, roles, UNDATED).filter(
    ({ rows }) => rows.length > 1,
  );
  const isSurvey = Boolean(roles.responses ?? roles.enrolled) || (repeated.length > 0 && !roles.expert);
  const isRated = roles.rating || roles.ratings.length > 0;
  // A panel's ratings will show which of a teacher's figures matter, and in which direction.
  if (isRated && !isSurvey) return doubts;
  const burdens = isRated ? [] : all.filter(({ column }) => BURDEN.test(wordsOf(column.name).join(' ')));
  if (burdens.length < all.length)
    for (const { column } of burdens) doubts.set(column.name, 'more is not clearly better');
  const profiles = all.filter(({ column }) => !doubts.has(column.name));
  const items = itemsAmong(profiles, isSurvey);
  if (items.length === 0) return doubts;
  for (const profile of profiles) {
    if (!profile.isSure && !items.includes(profile))
      doubts.set(profile.column.name, 'not on the scale of the other items');
  }
  for (const [reason, test] of oddities(columns, repeated)) {
    const odd = items.filter(test);
    if (3 * odd.length > items.length) continue;
    for (const { column, isSure } of odd) if (!isSure && !doubts.has(column.name)) doubts.set(column.name, reason);
  }
  return doubts;
}
