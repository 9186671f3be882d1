/** How two versions of a term's evaluations differ. */
import { isDeepStrictEqual } from 'node:util';
import type { Dataset, Evaluation } from '../dataset.ts';
import { isRated } from '../subsets.ts';
import { teacherKey } from '../teacher.ts';
import type { RatingsChange } from './log.ts';

type Identity = Pick<Evaluation, 'teacher' | 'section'>;

/** Equal for one evaluation in all versions of its term. */
export function rowKey({ teacher, section }: Identity): string {
  return `${teacherKey(teacher)}\n${section}`;
}

export function byRowKey<Row extends Identity>(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [rowKey(row), row]));
}

/** Compares evaluations of two datasets, whose indicators may differ in number and order. */
function answersComparer(before: Dataset, after: Dataset) {
  const names = [...new Set([...before.indicators, ...after.indicators].map(({ name }) => name))];
  const [from, to] = [before, after].map(({ indicators }) =>
    names.map((name) => indicators.findIndex((indicator) => indicator.name === name)),
  );
  return (a: Evaluation, b: Evaluation, field: 'values' | 'spread') =>
    from.every((j, k) => (a[field]?.[j] ?? null) === (b[field]?.[to[k]] ?? null));
}

/** The fields that a score is made from or repeats. Those that older releases did not keep count only if `a` has them. */
function sameFacts(a: Evaluation, b: Evaluation): boolean {
  const always = ['teacher', 'department', 'responses', 'enrolled', 'rating', 'withheld'] as const;
  const whereKept = ['course', 'ratingResponses', 'ratingSpread'] as const;
  return (
    always.every((field) => a[field] === b[field]) &&
    whereKept.every((field) => a[field] === undefined || a[field] === b[field])
  );
}

export interface Differences {
  added: Evaluation[];
  changed: Evaluation[];
  withdrawn: Evaluation[];
}

export function differences(before: Dataset | null, after: Dataset): Differences {
  if (!before) return { added: after.evaluations, changed: [], withdrawn: [] };
  const sameAnswers = answersComparer(before, after);
  const left = byRowKey(before.evaluations);
  const [added, changed]: Evaluation[][] = [[], []];
  for (const evaluation of after.evaluations) {
    const key = rowKey(evaluation);
    const old = left.get(key);
    left.delete(key);
    if (!old) added.push(evaluation);
    else if (
      !sameFacts(old, evaluation) ||
      !sameAnswers(old, evaluation, 'values') ||
      !sameAnswers(old, evaluation, 'spread')
    ) {
      changed.push(evaluation);
    }
  }
  return { added, changed, withdrawn: [...left.values()] };
}

export function isUnchanged({ added, changed, withdrawn }: Differences): boolean {
  return added.length + changed.length + withdrawn.length === 0;
}

/** What became of the evaluations that a model could learn from. */
export function ratingsChange(before: Dataset | null, after: Dataset): RatingsChange {
  const rated = byRowKey(after.evaluations.filter(isRated));
  const earlier = before?.evaluations.filter(isRated) ?? [];
  const sameAnswers = answersComparer(before ?? after, after);
  const isKept = (old: Evaluation) => {
    const evaluation = rated.get(rowKey(old));
    return evaluation?.rating === old.rating && sameAnswers(old, evaluation, 'values');
  };
  if (!earlier.every(isKept)) return 'revised';
  return rated.size > earlier.length ? 'added' : 'same';
}

/** Whether two values would be stored alike. A field that is undefined counts as absent. */
export function isSameContent(a: unknown, b: unknown): boolean {
  const [first, second] = [JSON.stringify(a), JSON.stringify(b)];
  return (
    first === second || (first.length === second.length && isDeepStrictEqual(JSON.parse(first), JSON.parse(second)))
  );
}
