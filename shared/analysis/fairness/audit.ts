import { compareText, groupBy } from '../../domain/common/collections.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import { mean, sum } from '../../numerics/stats.ts';
import { grouping } from './attribute-groups.ts';
import { type Gap, gapBetween, isClear } from './gaps.ts';
import { MIN_GROUP } from './groups.ts';
import type { Prediction } from './predictions.ts';

/**
 * `widens`: the model's gap is clearly not the ratings', and is the larger.
 * `ratings`: the ratings have a gap that the indicators do not account for.
 * `accuracy`: the model's errors are larger for this group.
 * `scores`: the scores differ, and none of the above applies.
 */
export type Flag = 'widens' | 'ratings' | 'accuracy' | 'scores';

export interface GroupAudit {
  group: string;
  teachers: number;
  score: Gap | null;
  rating: Gap | null;
  /** Of the out-of-fold prediction less the rating. */
  error: Gap | null;
  /** Of the size of that error. */
  errorSize: Gap | null;
  flag: Flag | null;
}

export interface AttributeAudit {
  attribute: string;
  groups: GroupAudit[];
  /** How many groups are too small to show. They count towards no figure. */
  suppressed: number;
}

export interface Scored {
  evaluation: Pick<Evaluation, 'teacher' | 'attributes'>;
  score: number;
}

type Rated = Scored & Pick<Prediction, 'rating'>;

/** The chance that fair data gets any flag at all. */
const FALSE_ALARM = 0.01;
/** Score, error and size of error. */
const TESTS_PER_GROUP = 3;

/** Group → teacher → rows. A teacher's sections go together, so the teacher is the unit of every comparison. */
function byGroupAndTeacher<Row extends Scored>(rows: readonly Row[], groupOf: (row: Scored) => string) {
  const groups = [...groupBy(rows, groupOf)].filter(([group]) => group !== '');
  return new Map(groups.map(([group, own]) => [group, [...groupBy(own, (row) => row.evaluation.teacher).values()]]));
}

function flagOf({ score, rating, error, errorSize }: Omit<GroupAudit, 'flag'>): Flag | null {
  if (rating && isClear(error)) return Math.abs(rating.gap + error.gap) > Math.abs(rating.gap) ? 'widens' : 'ratings';
  if (isClear(errorSize) && errorSize.gap > 0) return 'accuracy';
  return isClear(score) ? 'scores' : null;
}

function splitBy(column: number, scored: readonly Scored[], rated: readonly Rated[]) {
  const groupNamed = grouping(scored.map(({ evaluation }) => evaluation.attributes[column]));
  const groupOf = ({ evaluation }: Scored) => groupNamed(evaluation.attributes[column]);
  const scoredGroups = byGroupAndTeacher(scored, groupOf);
  const shown = [...scoredGroups].filter(([, teachers]) => teachers.length >= MIN_GROUP).map(([group]) => group);
  return { scoredGroups, ratedGroups: byGroupAndTeacher(rated, groupOf), shown: shown.sort(compareText) };
}

function compareGroups({ scoredGroups, ratedGroups, shown }: ReturnType<typeof splitBy>, risk: number): GroupAudit[] {
  const gaps = <Row>(groups: Map<string, Row[][]>, measure: (row: Row) => number) => {
    const means = shown.map((group) => groups.get(group)?.map((rows) => mean(rows.map(measure))) ?? []);
    const safe = means.map((teachers) => (teachers.length < MIN_GROUP ? [] : teachers));
    return safe.map((own, g) => gapBetween(own, safe.toSpliced(g, 1).flat(), risk));
  };
  const score = gaps(scoredGroups, (row) => row.score);
  const rating = gaps(ratedGroups, (row) => row.rating);
  const error = gaps(ratedGroups, (row) => row.score - row.rating);
  const errorSize = gaps(ratedGroups, (row) => Math.abs(row.score - row.rating));
  return shown.map((group, g) => {
    const teachers = scoredGroups.get(group)?.length ?? 0;
    const audit = { group, teachers, score: score[g], rating: rating[g], error: error[g], errorSize: errorSize[g] };
    return { ...audit, flag: flagOf(audit) };
  });
}

/** Compares each group with the other groups together. The intervals hold all at once, by Bonferroni's rule. */
export function auditFairness(
  attributes: readonly string[],
  scored: readonly Scored[],
  rated: readonly Rated[],
): AttributeAudit[] {
  const splits = attributes.map((_, column) => splitBy(column, scored, rated));
  // Two groups mirror each other, and so make one comparison.
  const comparisons = sum(splits.map(({ shown }) => (shown.length === 2 ? 1 : shown.length)));
  const risk = FALSE_ALARM / (comparisons * (rated.length > 0 ? TESTS_PER_GROUP : 1));
  return splits.map((split, column) => ({
    attribute: attributes[column],
    groups: compareGroups(split, risk),
    suppressed: split.scoredGroups.size - split.shown.length,
  }));
}
