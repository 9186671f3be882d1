/** The averages of other teachers that a page may show, and the rules that keep any one of them from being worked out. */
import type { Scale } from '../../domain/scale.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { mean, quantile, sorted, sum } from '../../numerics/stats.ts';
import { roundNumber } from '../explain/precision.ts';
import { MIN_GROUP, teacherCount } from '../fairness/groups.ts';
import { meanOfAnswers } from './pooling.ts';
import type { Answers, Question, Section } from './sections.ts';

export interface PeerGroup {
  /** Whose averages these are: one department's, those of all the small ones, of all the large ones, or everyone's. */
  kind: 'department' | 'small-departments' | 'large-departments' | 'everyone';
  /** Null for the group of all the departments that have none of their own. */
  department: string | null;
  /** One per question; null where it would give something away. */
  averages: (number | null)[];
}

/** Averages are rounded to about this share of the scale. */
const ROUNDING = 1 / 40;

/** 0.1 on a scale of 1 to 5. */
export const roundingUnit = ({ min, max }: Scale): number => roundNumber(ROUNDING * (max - min));

/** Without a scale it keeps at most two digits, so that the rounding owes nothing to anyone's extreme value. */
function rounded(average: number, scale: Scale | null): number {
  if (!scale) return Number(Number(average.toPrecision(2)).toFixed(2));
  const unit = roundingUnit(scale);
  return Number((Math.round(average / unit) * unit).toPrecision(12));
}

/**
 * From one value per teacher. A reader can guess a value that most teachers share, and a count of zero. So it is
 * null unless enough teachers have some other value.
 */
export function safeAverage(values: readonly number[], scale: Scale | null): number | null {
  const median = quantile(sorted(values), 0.5);
  const isCommon = values.filter((value) => value === median).length > values.length / 2;
  const unguessable = values.filter((value) => !(isCommon && value === median) && (scale || value !== 0));
  return unguessable.length < MIN_GROUP ? null : rounded(mean(values), scale);
}

export function byTeacher<Row extends { teacher: string }>(rows: readonly Row[]): Row[][] {
  return [...Map.groupBy(rows, ({ teacher }) => teacherKey(teacher)).values()];
}

/** A section's answers to the question at one position. */
export type AnswersReader<Row> = (section: Row, question: number) => Answers | null;

/** One per question. Each teacher counts once. */
export function questionAverages<Row extends Pick<Section, 'teacher'>>(
  sections: readonly Row[],
  questions: readonly Question[],
  answersOf: AnswersReader<Row>,
): (number | null)[] {
  const teachers = byTeacher(sections);
  return questions.map(({ scale }, q) => {
    const means = teachers.map((own) => meanOfAnswers(own.map((section) => answersOf(section, q))));
    return safeAverage(
      means.filter((mean) => mean !== null),
      scale,
    );
  });
}

/**
 * Splits a term's scored sections into groups that do not overlap. Every member of a group sees the same figures, so
 * none can be subtracted from another. Sections of teachers too few to make a group count towards no figure.
 */
export function peerGroups<Row extends Pick<Section, 'teacher' | 'department'>>(
  sections: readonly Row[],
  questions: readonly Question[],
  answersOf: AnswersReader<Row>,
): PeerGroup[] {
  const large = [...Map.groupBy(sections, ({ department }) => department)]
    .map(([department, own]) => ({ department, own, size: teacherCount(own) }))
    .filter(({ department, size }) => department !== '' && size >= MIN_GROUP);
  const groups = large.map(
    ({ department, own }): PeerGroup => ({
      kind: 'department',
      department,
      averages: questionAverages(own, questions, answersOf),
    }),
  );
  const named = new Set(large.map(({ department }) => department));
  const rest = sections.filter(({ department }) => !named.has(department));
  if (large.length === 0 || teacherCount(rest) >= MIN_GROUP) {
    const kind = large.length > 0 ? 'small-departments' : 'everyone';
    return [...groups, { kind, department: null, averages: questionAverages(rest, questions, answersOf) }];
  }
  const averages = questions.map(({ scale }, q) => {
    const sizes = large.map(({ size }, g) => (groups[g].averages[q] === null ? 0 : size));
    const total = sum(sizes.map((size, g) => size * (groups[g].averages[q] ?? 0)));
    return sum(sizes) > 0 ? rounded(total / sum(sizes), scale) : null;
  });
  return [...groups, { kind: 'large-departments', department: null, averages }];
}

export function peerGroupOf(groups: readonly PeerGroup[], department: string): PeerGroup {
  return groups.find((group) => group.department === department) ?? groups[groups.length - 1];
}
