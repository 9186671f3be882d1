import { compareText } from '../../domain/common/collections.ts';
import type { Scale } from '../../domain/scale.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { MIN_GROUP, teacherCount } from '../fairness/groups.ts';
import { covariatesOf } from './covariates.ts';
import { designOf, type Observation, sampleOf } from './design.ts';
import { responsesOf, type StandingModel, sizePowers } from './model.ts';
import { standingStructure } from './priors.ts';
import { effectsAt, estimateVariances } from './reml.ts';
import { meanScore, type ScoredSection, type TermSections } from './section.ts';

/** The fit takes the latest terms. Older ones still count in each teacher's standing. */
const FITTED_TERMS = 24;
/** The variances come from a sample of teachers with about this many sections, and the effects from all. */
const SAMPLED_SECTIONS = 6000;
const MAX_DEPARTMENTS = 300;
/** A drift of the whole institution's level is fitted from this many terms on. */
const TREND_TERMS = 6;

export interface FitOptions {
  scale: Scale;
  isOrderKnown: boolean;
}

const hasEnoughTeachers = (sections: ScoredSection[]) => teacherCount(sections) >= MIN_GROUP;

/** A smaller department gets no effect of its own, which would give its few teachers' scores away. */
function departmentsWithEffects(sections: ScoredSection[]): string[] {
  const groups = [...Map.groupBy(sections, ({ department }) => department)];
  return groups
    .filter(([department, own]) => department !== '' && groups.length > 1 && hasEnoughTeachers(own))
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .slice(0, MAX_DEPARTMENTS)
    .map(([department]) => department);
}

/** The model for the last term of `history`, which is oldest first. Null with too few teachers to compare. */
export function fitStandingModel(history: TermSections[], options: FitOptions): StandingModel | null {
  const { scale, isOrderKnown } = options;
  const fitted = history.slice(-FITTED_TERMS);
  const sections = fitted.flatMap((entry) => entry.sections);
  if (!hasEnoughTeachers(sections)) return null;

  const covariates = covariatesOf(sections);
  const departments = departmentsWithEffects(sections);
  const departmentAt = new Map(departments.map((department, i) => [department, i]));
  const large = fitted.filter((entry) => hasEnoughTeachers(entry.sections));
  const withEffect = large.length > 1 ? large : [];
  const hasTrend = isOrderKnown && withEffect.length >= TREND_TERMS;
  const age = (time: number) => (fitted.length - 1 - time) / fitted.length;
  const centre = meanScore(sections);
  const observations = fitted.flatMap((entry, time) => {
    const term = withEffect.indexOf(entry);
    return entry.sections.map((section): Observation => {
      const fixed = sizePowers(covariates, section);
      if (hasTrend) fixed.push(age(time));
      const [teacher, department] = [teacherKey(section.teacher), departmentAt.get(section.department) ?? -1];
      const responses = responsesOf(covariates, section);
      return { teacher, time, term, department, fixed, responses, score: section.score - centre };
    });
  });

  const counts = { fixed: observations[0].fixed.length, departments: departments.length, terms: withEffect.length };
  const design = designOf(observations, counts);
  const structure = standingStructure(isOrderKnown);
  const parameters = estimateVariances(sampleOf(design, SAMPLED_SECTIONS), structure);
  const { variances, effects, varianceOf } = effectsAt(design, structure.variancesAt(parameters));

  const varianceWith = (column: number) => varianceOf(effects.map((_, i) => Number(i === 0 || i === column)));
  const termEffect = (entry: TermSections) => {
    const at = withEffect.indexOf(entry);
    const trend = hasTrend ? effects[counts.fixed - 1] * age(Math.max(0, fitted.indexOf(entry))) : 0;
    return trend + (at < 0 ? 0 : effects[counts.fixed + counts.departments + at]);
  };
  return {
    ...covariates,
    scale,
    isOrderKnown,
    variances,
    terms: history.map((entry) => ({ term: entry.term, effect: termEffect(entry), mean: meanScore(entry.sections) })),
    teachers: teacherCount(sections),
    coefficients: Array.from(effects.subarray(0, covariates.degree + 1), (effect, i) => effect + (i ? 0 : centre)),
    departments: departments.map((department, i) => ({
      department,
      effect: effects[counts.fixed + i],
      variance: varianceWith(counts.fixed + i),
    })),
    baseVariance: varianceWith(0),
  };
}
