import { chunks, compareText } from '../../domain/common/collections.ts';
import { Dictionary, mapShared } from '../../domain/common/dictionary.ts';
import type { Evaluation, Reading } from '../../domain/dataset.ts';
import type { Roles } from '../columns/roles.ts';
import { type Column, isBlank } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { COURSE_HEADERS } from '../vocabulary/usual-headers.ts';
import type { Group } from './groups.ts';
import { labelsOf, oneSpelling } from './labels.ts';
import type { NumericColumn } from './numeric-column.ts';
import { pool } from './pool.ts';
import type { GradeColumn } from './ratings.ts';
import { answersIn, averageOf, type Summary, summariserOf } from './summaries.ts';

export interface NumericColumns {
  indicators: NumericColumn[];
  responses?: NumericColumn;
  enrolled?: NumericColumn;
  ratings: { measures: NumericColumn[]; gradings: GradeColumn[] };
}

/** Evaluations times indicators. A larger file is summarised a block of evaluations at a time. */
const VALUES_AT_ONCE = 1_000_000;

const orNull = (value = Number.NaN) => (Number.isNaN(value) ? null : value);

/** The distinct labels in some rows, the most frequent first. */
function labelReader(column: Column | undefined): (rows: readonly number[]) => string[] {
  if (!column) return () => [];
  const written = labelsOf(column);
  const labels = written.map(oneSpelling(written));
  return (rows) =>
    [...Map.groupBy(rows, (row) => labels[column.code(row)])]
      .filter(([label]) => label !== '')
      .sort(([a, inA], [b, inB]) => inB.length - inA.length || compareText(a, b))
      .map(([label]) => label);
}

/** Every rating that an evaluation got, in the order of the experts' names or of the columns' headers. */
function ratingsIn(
  { measures, gradings }: NumericColumns['ratings'],
  rows: readonly number[],
  buffer: Float64Array,
  byExpert: boolean,
) {
  const batches = byExpert ? rows.map((row) => [row]) : [rows];
  return batches.flatMap((batch): (number | string)[] => [
    ...measures.flatMap((measure) => averageOf(answersIn(measure, batch, buffer)) ?? []),
    ...gradings.flatMap(({ column, words }) =>
      batch
        .map((row) => words[column.code(row)])
        .filter(Boolean)
        .sort(compareText)
        .slice(0, 1),
    ),
  ]);
}

/** Reads an evaluation's course: from the programme's columns, or else from a usual one that agrees in all its rows. */
function courseReader({ columns }: Table, roles: Roles): (rows: readonly number[]) => string {
  const usual = COURSE_HEADERS.flatMap((key) => columns.filter((column) => column.key === key && !isBlank(column)));
  const unused = usual.filter((column) => !roles.indicators.includes(column) && !roles.teacher.includes(column));
  const parts = (roles.course.length > 0 ? roles.course : unused.slice(0, 1)).map(labelReader);
  return (rows) => {
    const labels = parts.map((read) => read(rows));
    return labels.some(({ length }) => length > 1) ? '' : labels.flat().join(' ');
  };
}

/** What students' own answers to the rating add: how many there were, their spread and their counts. */
function ratingDetails(summary: Summary | undefined, i: number, dictionary: Dictionary): Partial<Evaluation> {
  if (!summary?.sizes[i]) return {};
  const counts = summary.counts[i];
  return {
    ratingResponses: summary.sizes[i],
    ratingSpread: orNull(summary.spreads[i]),
    ...(counts && { ratingCounts: dictionary.intern(counts) }),
  };
}

/** Returns the function that makes an evaluation of each of some of the groups. */
function evaluationReader(
  table: Table,
  groups: readonly Group[],
  roles: Roles,
  numbers: NumericColumns,
  kind: Reading['rows'],
): (some: readonly Group[]) => Evaluation[] {
  const buffer = new Float64Array(groups.reduce((most, { rows }) => Math.max(most, rows.length), 0));
  const [departments, experts, crossLists, ...attributes] = [
    roles.department,
    roles.expert,
    roles.crossList,
    ...roles.audit,
  ].map(labelReader);
  const courseOf = courseReader(table, roles);
  const largest = (column: NumericColumn | undefined, rows: number[]) =>
    (column && answersIn(column, rows, buffer).at(-1)) ?? null;
  const areResponses = kind === 'responses';
  const summarisers = numbers.indicators.map((column) => summariserOf(column, buffer, areResponses));
  const { measures: ratings } = numbers.ratings;
  const ratingSummariser =
    ratings.length === 1 && kind !== 'experts' ? summariserOf(ratings[0], buffer, areResponses) : undefined;
  const hasCounts = summarisers.some((summariser) => summariser.hasCounts(groups));
  const answering = numbers.indicators.length > 0 ? numbers.indicators : ratings;
  const isAnswered = (row: number) => answering.some(({ column, values }) => !Number.isNaN(values[column.code(row)]));
  return (some) => {
    const summaries = summarisers.map(({ summarise }) => summarise(some));
    const rating = ratingSummariser?.summarise(some);
    const dictionary = new Dictionary();
    const counted = (i: number) => (hasCounts ? Math.max(...summaries.map(({ sizes }) => sizes[i] ?? 0)) : null);
    return some.map(({ rows, teacher, section, term }, i) => {
      if (kind === 'experts') rows.sort((a, b) => compareText(experts([a])[0] ?? '', experts([b])[0] ?? ''));
      const panel = ratingsIn(numbers.ratings, rows, buffer, kind === 'experts');
      const [course, [crossList]] = [courseOf(rows), crossLists(rows)];
      return {
        teacher,
        section,
        term,
        ...(course && { course }),
        ...(crossList && { crossList }),
        department: departments(rows)[0] ?? '',
        responses: areResponses ? rows.filter(isAnswered).length : (largest(numbers.responses, rows) ?? counted(i)),
        enrolled: largest(numbers.enrolled, rows),
        values: mapShared(summaries, ({ means }) => dictionary.intern(orNull(means[i]))),
        ...((areResponses || hasCounts) && {
          spread: mapShared(summaries, ({ spreads }) => dictionary.intern(orNull(spreads[i]))),
        }),
        ...(hasCounts && { counts: summaries.map(({ counts }) => dictionary.intern(counts[i] ?? null)) }),
        rating: typeof panel[0] === 'string' ? panel[0] : averageOf(Float64Array.from(panel as number[]).sort()),
        ...ratingDetails(rating, i, dictionary),
        ...(panel.length > 1 && { panel }),
        // An attribute that varies between responses is the students', not the teacher's.
        attributes: attributes.map((read) => read(rows)).map((labels) => (labels.length === 1 ? labels[0] : '')),
      };
    });
  };
}

/** One evaluation per group. Where several experts graded it, `rating` is settled later, when the grades' order is known. */
export function aggregate(
  table: Table,
  groups: readonly Group[],
  roles: Roles,
  numbers: NumericColumns,
  kind: Reading['rows'],
): Evaluation[] {
  const isPooled = kind === 'evaluations' && groups.some(({ rows }) => rows.length > 1);
  const split = (some: readonly Group[]) =>
    isPooled ? some.flatMap((group) => group.rows.map((row) => ({ ...group, rows: [row] }))) : some;
  const read = evaluationReader(table, split(groups), roles, numbers, kind);
  return chunks(groups, Math.ceil(VALUES_AT_ONCE / (numbers.indicators.length || 1))).flatMap((block) => {
    const evaluations = read(split(block));
    let next = 0;
    return isPooled ? block.map(({ rows }) => pool(rows.map(() => evaluations[next++]))) : evaluations;
  });
}
