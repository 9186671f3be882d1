import type { Dataset, Evaluation, RatingKind } from '../../domain/dataset.ts';
import { bandOf } from '../../domain/rating.ts';
import type { Band } from '../../domain/scale.ts';
import { mean, sum } from '../../numerics/stats.ts';

type Category = number | string;

function shares(categories: readonly Category[]): Map<Category, number> {
  return new Map(
    [...Map.groupBy(categories, (category) => category)].map(([category, all]) => [
      category,
      all.length / categories.length,
    ]),
  );
}

/** The chance that one draw from each list gives the same category. */
function chance(first: readonly Category[], second: readonly Category[]): number {
  const others = shares(second);
  return sum([...shares(first)].map(([category, share]) => share * (others.get(category) ?? 0)));
}

/** The share of a panel's pairs of experts who agree. */
function agreeing(panel: readonly Category[]): number {
  return (chance(panel, panel) * panel.length - 1) / (panel.length - 1);
}

/** Cohen's kappa where every panel has two experts, else Fleiss'. Finely spaced numbers are compared by their bands. */
export function agreementOf(
  evaluations: readonly Evaluation[],
  rating: RatingKind,
  bands: Band[],
): Dataset['agreement'] {
  const given = evaluations.flatMap(({ panel }) => (panel ? [panel] : []));
  const isCoarse =
    rating.kind === 'grade' || (rating.scale.max - rating.scale.min <= 10 && given.flat().every(Number.isInteger));
  const panels = isCoarse
    ? given
    : given.map((panel) => panel.map((value) => bandOf(Number(value), rating.scale, bands)));
  const raters = panels.reduce((most, panel) => Math.max(most, panel.length), 0);
  const nth = (i: number) => panels.map((panel) => panel[i]);
  const expected = raters === 2 ? chance(nth(0), nth(1)) : chance(panels.flat(), panels.flat());
  // With one category alone, kappa is 0/0.
  if (panels.length === 0 || expected === 1) return undefined;
  return { kappa: (mean(panels.map(agreeing)) - expected) / (1 - expected), raters, evaluations: panels.length };
}
