import { compareText } from '../../domain/common/collections.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import { teacherKey } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { mean, sum } from '../../numerics/stats.ts';
import { grouping } from './attribute-groups.ts';
import { type Gap, gapBetween, isClear } from './gaps.ts';
import { MIN_GROUP } from './groups.ts';

/**
 * `widens`: the model's gap is clearly not the ratings', and is the larger.
 * `ratings`: the ratings have a gap that the indicators do not account for.
 * `accuracy`: the model's errors are larger for this group.
 * `scores`: the scores differ, and none of the above applies.
 * `rated`: only the ratings differ clearly.
 */
export type Flag = 'widens' | 'ratings' | 'accuracy' | 'scores' | 'rated';

export interface GroupAudit {
  group: string;
  teachers: number;
  score: Gap | null;
  rating: Gap | null;
  /** Of the prediction less the rating. */
  error: Gap | null;
  /** Of the size of that error. */
  errorSize: Gap | null;
  flag: Flag | null;
}

export interface AttributeAudit {
  attribute: string;
  /** Null for all the run's terms together. */
  term: Term | null;
  groups: GroupAudit[];
  /** How many groups are too small to show. They count towards no figure. */
  suppressed: number;
}

/** All its numbers are on the scores' scale. */
export interface AuditedRow {
  evaluation: Pick<Evaluation, 'teacher' | 'term' | 'attributes'>;
  score: number;
  rating?: number;
  /** By a model that did not learn from this rating. */
  predicted?: number;
}

/** The chance that fair data gets any flag at all. */
const FALSE_ALARM = 0.01;

type Measure = (row: AuditedRow) => number;

const error: Measure = ({ rating = Number.NaN, predicted = Number.NaN }) => predicted - rating;

/** Each is NaN for a row that lacks it. */
const MEASURES: Record<'score' | 'rating' | 'error' | 'errorSize', Measure> = {
  score: ({ score }) => score,
  rating: ({ rating = Number.NaN }) => rating,
  error,
  errorSize: (row) => Math.abs(error(row)),
};

function flagOf({ score, rating, error, errorSize }: Omit<GroupAudit, 'flag'>, modelScores: boolean): Flag | null {
  if (rating && isClear(error)) {
    return modelScores && Math.abs(rating.gap + error.gap) > Math.abs(rating.gap) ? 'widens' : 'ratings';
  }
  if (modelScores && isClear(errorSize) && errorSize.gap > 0) return 'accuracy';
  if (isClear(score)) return 'scores';
  return isClear(rating) ? 'rated' : null;
}

/** The groups that are large enough. A teacher's sections go together, so the teacher is the unit of every comparison. */
function splitBy(rows: readonly AuditedRow[], groupOf: (row: AuditedRow) => string) {
  const all = [...Map.groupBy(rows, groupOf)]
    .filter(([group]) => group !== '')
    .map(([group, own]) => ({
      group,
      teachers: [...Map.groupBy(own, (row) => teacherKey(row.evaluation.teacher)).values()],
    }));
  const shown = all
    .filter(({ teachers }) => teachers.length >= MIN_GROUP)
    .sort((a, b) => compareText(a.group, b.group));
  return { shown, suppressed: all.length - shown.length };
}

function compareGroups(shown: ReturnType<typeof splitBy>['shown'], risk: number, modelScores: boolean): GroupAudit[] {
  const isKnown = (value: number) => !Number.isNaN(value);
  const [score, rating, error, errorSize] = Object.values(MEASURES).map((measure) => {
    const means = shown.map(({ teachers }) =>
      teachers.map((rows) => mean(rows.map(measure).filter(isKnown))).filter(isKnown),
    );
    const safe = means.map((teachers) => (teachers.length < MIN_GROUP ? [] : teachers));
    return safe.map((own, g) => gapBetween(own, safe.toSpliced(g, 1).flat(), risk));
  });
  return shown.map(({ group, teachers }, g) => {
    const gaps = { score: score[g], rating: rating[g], error: error[g], errorSize: errorSize[g] };
    const audit = { group, teachers: teachers.length, ...gaps };
    return { ...audit, flag: flagOf(audit, modelScores) };
  });
}

/**
 * Compares each group with the other groups together, over all the rows and, if they are of several terms, in each.
 * The intervals hold all at once, by Bonferroni's rule. `modelScores` says whether the predictions are the scores.
 */
export function auditFairness(
  attributes: readonly string[],
  rows: readonly AuditedRow[],
  modelScores = true,
): AttributeAudit[] {
  if (attributes.length === 0) return [];
  const terms = [...Map.groupBy(rows, ({ evaluation }) => evaluation.term)];
  // Half of the risk goes to all the terms together, and the terms share the other half.
  const periods = [
    { term: null, rows, share: terms.length > 1 ? 0.5 : 1 },
    ...(terms.length > 1 ? terms.map(([term, own]) => ({ term, rows: own, share: 0.5 / terms.length })) : []),
  ];
  const groupings = attributes.map((_, column) => {
    const groupNamed = grouping(rows.map(({ evaluation }) => evaluation.attributes[column]));
    return ({ evaluation }: AuditedRow) => groupNamed(evaluation.attributes[column]);
  });
  return periods.flatMap(({ term, rows: own, share }) => {
    const splits = groupings.map((groupOf) => splitBy(own, groupOf));
    // Two groups mirror each other, and so make one comparison.
    const comparisons = sum(splits.map(({ shown }) => (shown.length === 2 ? 1 : shown.length)));
    const tests = Object.values(MEASURES).filter((measure) => own.some((row) => !Number.isNaN(measure(row)))).length;
    const risk = (share * FALSE_ALARM) / (comparisons * tests);
    return splits.map(({ shown, suppressed }, column) => ({
      attribute: attributes[column],
      term,
      groups: compareGroups(shown, risk, modelScores),
      suppressed,
    }));
  });
}

export interface FlaggedGap {
  group: string;
  /** The other group, if there is only one. */
  against: string | null;
  flag: Flag;
  /** The gap that raised the flag. For `ratings`, it is that of the rating less the prediction. */
  gap: Gap;
}

export const reversed = (gap: Gap | null): Gap | null => gap && { gap: -gap.gap, low: -gap.high, high: -gap.low };

/** Largest first. Two groups mirror each other, so a flag on both is given once, for the group that is marked down. */
export function flaggedGaps({ groups }: AttributeAudit): FlaggedGap[] {
  const flagged = groups.flatMap(({ group, flag, score, rating, error, errorSize }, g): FlaggedGap[] => {
    const gap =
      flag && { widens: error, ratings: reversed(error), accuracy: errorSize, scores: score, rated: rating }[flag];
    return flag && gap ? [{ group, against: groups.length === 2 ? groups[1 - g].group : null, flag, gap }] : [];
  });
  const isMirrored = groups.length === 2 && flagged.length === 2 && flagged[0].flag === flagged[1].flag;
  return flagged
    .filter(({ gap }) => !isMirrored || gap.gap < 0)
    .sort((a, b) => Math.abs(b.gap.gap) - Math.abs(a.gap.gap));
}
