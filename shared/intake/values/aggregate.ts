import { compareText, groupBy } from '../../domain/common/collections.ts';
import type { Evaluation, Reading } from '../../domain/dataset.ts';
import { mean, variance } from '../../numerics/stats.ts';
import type { Roles } from '../columns/roles.ts';
import type { Column } from '../tables/column.ts';
import type { Group } from './groups.ts';
import { labelsOf, oneSpelling } from './labels.ts';
import type { NumericColumn } from './numeric-column.ts';
import type { GradeColumn } from './ratings.ts';

export interface NumericColumns {
  indicators: NumericColumn[];
  responses?: NumericColumn;
  enrolled?: NumericColumn;
  ratings: { measures: NumericColumn[]; gradings: GradeColumn[] };
}

/** A column's answers in some rows. They are sorted, so that sums come out the same to the last bit in whatever order the rows are. */
function answersIn({ column, values }: NumericColumn, rows: readonly number[], buffer: Float64Array): Float64Array {
  let count = 0;
  for (const row of rows) {
    const value = values[column.code(row)];
    if (!Number.isNaN(value)) buffer[count++] = value;
  }
  return buffer.subarray(0, count).sort();
}

/** The mean of sorted values. If all are equal it is exactly that value, with no rounding error. */
function averageOf(values: ArrayLike<number>): number | null {
  if (values.length === 0) return null;
  return values[0] === values[values.length - 1] ? values[0] : mean(values);
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

/** One indicator's mean and standard deviation in each group, or NaN. A column at a time stays in the cache. */
function summarise(measure: NumericColumn, groups: readonly Group[], buffer: Float64Array) {
  const means = new Float64Array(groups.length);
  const spreads = new Float64Array(groups.length).fill(Number.NaN);
  for (let i = 0; i < groups.length; i++) {
    const { rows } = groups[i];
    const answers = rows.length > 1 ? answersIn(measure, rows, buffer) : undefined;
    means[i] = answers ? (averageOf(answers) ?? Number.NaN) : measure.values[measure.column.code(rows[0])];
    if (answers && answers.length > 1) spreads[i] = Math.sqrt(variance(answers));
  }
  return { means, spreads };
}

/** The distinct labels in some rows, the most frequent first. */
function labelReader(column: Column | undefined): (rows: readonly number[]) => string[] {
  if (!column) return () => [];
  const written = labelsOf(column);
  const labels = written.map(oneSpelling(written));
  return (rows) =>
    [...groupBy(rows, (row) => labels[column.code(row)])]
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

/** One evaluation per group. Where several experts graded it, `rating` is settled later, when the grades' order is known. */
export function aggregate(
  groups: readonly Group[],
  roles: Roles,
  measures: NumericColumns,
  kind: Reading['rows'],
): Evaluation[] {
  const buffer = new Float64Array(groups.reduce((most, { rows }) => Math.max(most, rows.length), 0));
  const [departments, experts, ...attributes] = [roles.department, roles.expert, ...roles.audit].map(labelReader);
  const largest = (measure: NumericColumn | undefined, rows: number[]) =>
    (measure && answersIn(measure, rows, buffer).at(-1)) ?? null;
  const summaries = measures.indicators.map((measure) => summarise(measure, groups, buffer));
  const isAnswered = (row: number) =>
    measures.indicators.some(({ column, values }) => !Number.isNaN(values[column.code(row)]));
  return groups.map(({ rows, ...key }, i) => {
    if (kind === 'experts') rows.sort((a, b) => compareText(experts([a])[0] ?? '', experts([b])[0] ?? ''));
    const panel = ratingsIn(measures.ratings, rows, buffer, kind === 'experts');
    return {
      ...key,
      department: departments(rows)[0] ?? '',
      responses: kind === 'responses' ? rows.filter(isAnswered).length : largest(measures.responses, rows),
      enrolled: largest(measures.enrolled, rows),
      values: summaries.map(({ means }) => orNull(means[i])),
      ...(kind === 'responses' && { spread: summaries.map(({ spreads }) => orNull(spreads[i])) }),
      rating: typeof panel[0] === 'string' ? panel[0] : averageOf(Float64Array.from(panel as number[]).sort()),
      ...(panel.length > 1 && { panel }),
      // An attribute that varies between responses is the students', not the teacher's.
      attributes: attributes.map((read) => read(rows)).map((labels) => (labels.length === 1 ? labels[0] : '')),
    };
  });
}
