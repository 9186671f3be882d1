import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { argmax, clamp, mean, variance } from '../../numerics/stats.ts';
import { evenlySpaced } from '../explain/probes.ts';
import { ExperimentalDesign } from './experimental-design.ts';

/** A value further out than this many standard deviations is more likely a freak than a lesson. */
const FURTHEST = 2.5;
/** Nearer to the mean than this, a value is not worth naming. */
const NOTABLE = 0.5;
/** Of candidates, of rated evaluations and of the population. Larger groups are thinned evenly. */
const MAX_ROWS = 4000;

/** A teacher whom the panel should rate. */
export interface Suggestion {
  /** 1 for the rating that teaches the model most. */
  priority: number;
  teacher: TeacherId;
  term: Term;
  department: string;
  reason: string;
}

/** Gives the intercept's 1, and then the indicators of `term` in its standard deviations. A missing value is 0. */
function standardizer(term: Dataset, from: Dataset): (evaluation: Evaluation) => number[] {
  const columns = term.indicators.map(({ name }, j) => {
    const values = term.evaluations.flatMap((evaluation) => (evaluation.withheld ? [] : (evaluation.values[j] ?? [])));
    const at = from.indicators.findIndex((indicator) => indicator.name === name);
    return { at, centre: mean(values), deviation: Math.sqrt(variance(values)) };
  });
  return ({ values }) => [
    1,
    ...columns.map(({ at, centre, deviation }) =>
      deviation > 0 ? clamp(((values[at] ?? centre) - centre) / deviation, -FURTHEST, FURTHEST) : 0,
    ),
  ];
}

function reasonFor({ indicators }: Dataset, profile: number[], uncertainties: number[], anyRated: boolean): string {
  const traits = indicators
    .map(({ name, label = name }, j) => ({ label, value: profile[j + 1], uncertainty: uncertainties[j + 1] }))
    .filter(({ value, uncertainty }) => Math.abs(value) >= NOTABLE && uncertainty > 0)
    .sort((a, b) => b.uncertainty - a.uncertainty)
    .slice(0, 2)
    .map(({ label, value }) => `a ${value > 0 ? 'high' : 'low'} value of "${label}"`);
  if (traits.length === 0) return 'A typical profile, which shows where the middle of the ratings lies.';
  return `${anyRated ? 'Few rated teachers have' : 'Shows how the panel rates'} ${traits.join(' with ')}.`;
}

/**
 * The unrated teachers of one term whose ratings would teach the model most. No department gets more than its share of
 * them, rounded up. `earlier` has the rated evaluations of other terms.
 */
export function whomToObserve(term: Dataset, earlier: Dataset | null, count: number): Suggestion[] {
  const usable = term.evaluations.filter(({ withheld }) => !withheld);
  const standardize = standardizer(term, term);
  const unrated = [...Map.groupBy(term.evaluations, ({ teacher }) => teacherKey(teacher)).values()]
    .filter((own) => own.every(({ rating }) => rating === null))
    .map((own) => own.filter(({ withheld }) => !withheld))
    .filter((own) => own.length > 0);
  const candidates = evenlySpaced(unrated, Math.max(MAX_ROWS, 2 * count)).map((own) => {
    const rows = own.map(standardize);
    return { evaluation: own[0], profile: rows[0].map((_, j) => mean(rows.map((row) => row[j]))) };
  });
  if (candidates.length === 0) return [];

  const rated = [
    ...evenlySpaced(
      usable.filter(({ rating }) => rating !== null),
      MAX_ROWS,
    ).map(standardize),
    ...(earlier ? evenlySpaced(earlier.evaluations, MAX_ROWS).map(standardizer(term, earlier)) : []),
  ];
  const profiles = candidates.map(({ profile }) => profile);
  const design = new ExperimentalDesign(profiles, rated, evenlySpaced(usable, MAX_ROWS).map(standardize));
  const places = new Map<string, number>();
  for (const [department, own] of Map.groupBy(candidates, ({ evaluation }) => evaluation.department)) {
    places.set(department, Math.ceil((count * own.length) / candidates.length));
  }

  const picks: Suggestion[] = [];
  let open = [...candidates.keys()];
  while (picks.length < count && open.length > 0) {
    const gains = open.map((i) => design.gain(i));
    const best = open[argmax(gains)];
    const { teacher, term: name, department } = candidates[best].evaluation;
    const reason = reasonFor(term, profiles[best], design.uncertainties(best), rated.length > 0);
    picks.push({ priority: picks.length + 1, teacher, term: name, department, reason });
    design.rate(best);
    places.set(department, (places.get(department) ?? 0) - 1);
    open = open.filter((i) => i !== best && places.get(candidates[i].evaluation.department));
  }
  return picks;
}
