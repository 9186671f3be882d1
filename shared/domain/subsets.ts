/** Views of a programme's evaluations over all its terms. */
import type { Dataset, Evaluation } from './dataset.ts';

/** A term this small may lack an indicator by chance. */
const TELLING_TERM_SIZE = 5;

export function where(dataset: Dataset, keep: (evaluation: Evaluation) => boolean): Dataset {
  return { ...dataset, evaluations: dataset.evaluations.filter(keep) };
}

export function ofTerms(dataset: Dataset, terms: readonly string[]): Dataset {
  const wanted = new Set(terms);
  return where(dataset, ({ term }) => wanted.has(term));
}

/** Whether a model may learn from it. Sections that repeat a teacher's one rating count, since training pools them. */
export function isRated({ rating, withheld }: Evaluation): boolean {
  return rating !== null && !withheld;
}

export function ratedPart(dataset: Dataset): Dataset {
  return where(dataset, isRated);
}

/**
 * Keeps the indicators that all of `terms` have, since one model scores them all. An earlier
 * evaluation that lacks most of those can no longer teach it.
 */
export function withIndicatorsOf(history: Dataset, terms: readonly string[]): Dataset {
  const byTerm = [...Map.groupBy(ofTerms(history, terms).evaluations, ({ term }) => term).values()];
  const telling = byTerm.filter((evaluations) => evaluations.length >= TELLING_TERM_SIZE);
  const groups = telling.length > 0 ? telling : [byTerm.flat()];
  const kept = [...history.indicators.keys()].filter((j) =>
    groups.every((evaluations) => evaluations.some(({ values }) => values[j] !== null)),
  );
  const pick = <Value>(values: Value[]) => (kept.length === values.length ? values : kept.map((j) => values[j]));
  const narrow = (evaluation: Evaluation): Evaluation => {
    const { spread, counts } = evaluation;
    const values = pick(evaluation.values);
    const narrowed = { ...evaluation, values, spread: spread && pick(spread), counts: counts && pick(counts) };
    if (values.filter((value) => value === null).length > values.length / 2) {
      narrowed.withheld ??= 'most indicators missing';
    }
    return narrowed;
  };
  return { ...history, indicators: pick(history.indicators), evaluations: history.evaluations.map(narrow) };
}
