import { compareText } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { dot, mean, sum } from '../../numerics/stats.ts';
import type { Group } from './groups.ts';
import type { NumericColumn } from './numeric-column.ts';

/** The work grows with rows times the square of the columns. This much settles a correlation to about 0.02. */
const MOST_ROWS = 4000;
/** A larger file is sampled by whole classes while this many remain, and then by rows. */
const FEWEST_CLASSES = 50;

/** Each answer less its class's mean; 0 where there is none. */
function deviationsOf({ column, values }: NumericColumn, classes: readonly number[][], count: number): Float64Array {
  const deviations = new Float64Array(count);
  let at = 0;
  for (const rows of classes) {
    const answers = rows.map((row) => values[column.code(row)]);
    const given = answers.filter((answer) => !Number.isNaN(answer));
    const centre = mean(given);
    for (const answer of answers) deviations[at++] = answer - centre || 0;
  }
  return deviations;
}

/** How one student's answers go together, within classes. Undefined where no class has two responses. */
export function answerCorrelations(
  indicators: readonly NumericColumn[],
  groups: readonly Group[],
): Dataset['answerCorrelations'] {
  // In an order that does not depend on the file's, so that shuffled rows give the same figures.
  const byAnswers = (a: number, b: number) => {
    for (const { column, values } of indicators) {
      const [first, second] = [values[column.code(a)], values[column.code(b)]];
      const order = Number(Number.isNaN(first)) - Number(Number.isNaN(second)) || first - second;
      if (order) return order;
    }
    return 0;
  };
  const several = groups
    .filter(({ rows }) => rows.length > 1)
    .sort(
      (a, b) => compareText(a.term, b.term) || compareText(a.teacher, b.teacher) || compareText(a.section, b.section),
    );
  if (several.length === 0 || indicators.length < 2) return undefined;
  const step = Math.ceil(sum(several.map(({ rows }) => rows.length)) / MOST_ROWS);
  const classStep = Math.min(step, Math.ceil(several.length / FEWEST_CLASSES));
  const rowStep = Math.floor(step / classStep);
  const classes = several
    .filter((_, k) => k % classStep === 0)
    .map(({ rows }) => rows.toSorted(byAnswers).filter((_, i) => i % rowStep === 0));
  const count = sum(classes.map((rows) => rows.length));
  const columns = indicators.map((indicator) => deviationsOf(indicator, classes, count));
  const lengths = columns.map((column) => Math.sqrt(dot(column, column)));
  const values = columns.map((a, j) =>
    columns.map((b, k) => (j === k ? 1 : Math.round((1e4 * dot(a, b)) / (lengths[j] * lengths[k])) / 1e4 || 0)),
  );
  return { names: indicators.map(({ column }) => column.name), values, degrees: count - classes.length };
}
