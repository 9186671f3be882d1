import type { Scale } from '../../domain/scale.ts';
import type { Term } from '../../domain/term.ts';
import { clamp, dot, mean } from '../../numerics/stats.ts';
import type { Variances } from './likelihood.ts';
import type { ScoredSection } from './section.ts';

/** How a section's class size and responses enter the model. */
export interface Covariates {
  /** Of log2 of the class size: the mean, and the range beyond which the curve is held level. */
  size: { mean: number; min: number; max: number };
  /** 0 leaves size out, 1 is a line and 2 a parabola. */
  degree: number;
  /** These stand in where a section gives no enrolment, or no count of responses. */
  usualResponseRate: number;
  usualResponses: number | null;
}

/** All that one term's standings need besides a teacher's own sections. It names no teacher. */
export interface StandingModel extends Covariates {
  scale: Scale;
  /** Oldest first, and ending in the model's own. `effect` is the term's level against that of the model's own time. */
  terms: { term: Term; effect: number; mean: number }[];
  isOrderKnown: boolean;
  teachers: number;
  variances: Variances;
  /** The intercept, and the powers of the class size. */
  coefficients: number[];
  /** `variance` is that of the estimate of what is usual in the department. */
  departments: { department: string; effect: number; variance: number }[];
  /** The same, for sections outside those departments. */
  baseVariance: number;
}

export function classSize({ enrolled, responses }: ScoredSection, usualResponseRate: number): number | null {
  return enrolled || (responses ? responses / usualResponseRate : null);
}

/** 1, and the powers of the centred size. */
export function sizePowers({ size, degree, usualResponseRate }: Covariates, section: ScoredSection): number[] {
  const students = classSize(section, usualResponseRate);
  const centred = students === null ? 0 : clamp(Math.log2(students), size.min, size.max) - size.mean;
  return [1, centred, centred * centred].slice(0, degree + 1);
}

/** Infinity where no section counts responses, so that sampling adds no variance. */
export function responsesOf({ usualResponses }: Covariates, { responses }: ScoredSection): number {
  return responses || usualResponses || Number.POSITIVE_INFINITY;
}

/** What a typical teacher gets in a class of this size and department, and the variance of that estimate. */
export function expectationUnder(model: StandingModel) {
  const departments = new Map(model.departments.map((entry) => [entry.department, entry]));
  return (section: ScoredSection) => {
    const { effect = 0, variance = model.baseVariance } = departments.get(section.department) ?? {};
    return { expected: dot(sizePowers(model, section), model.coefficients) + effect, variance };
  };
}

/** A difference of less than a hundredth of the scale is never called one, however precise the scores. */
export const leastDifference = ({ min, max }: Scale) => (max - min) / 100;

/**
 * A kept model, for terms whose files have changed since it was fitted. A term's effect follows its mean score, so that
 * a wrong file, once replaced, shifts nobody. A few corrected rows leave the model as it is.
 */
export function withTermMeans(model: StandingModel, means: { term: Term; mean: number }[]): StandingModel {
  const fitted = new Map(model.terms.map((entry) => [entry.term, entry]));
  const usual = { effect: 0, mean: mean(model.terms.map((entry) => entry.mean - entry.effect)) };
  const terms = means.map((now) => {
    const before = fitted.get(now.term) ?? usual;
    const shift = now.mean - before.mean;
    return Math.abs(shift) > leastDifference(model.scale)
      ? { ...now, effect: before.effect + shift }
      : { ...now, ...before };
  });
  return { ...model, terms };
}
