import type { Dataset, Evaluation } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { fixedScale, type Scale } from '../../domain/scale.ts';
import { latestTerm } from '../../domain/term.ts';
import { declaredScale } from '../programme/settings.ts';
import { splitRating } from '../values/pool.ts';
import { namesOf, readingOf } from './align.ts';
import { combine } from './combine.ts';
import { joinSettings } from './join-term.ts';
import { uniteNotes } from './withhold.ts';

function withoutRatings(dataset: Dataset): Dataset {
  const evaluations = dataset.evaluations.map((evaluation) => ({ ...splitRating(evaluation)[1], rating: null }));
  return { ...dataset, rating: null, evaluations, reading: { ...readingOf(dataset), rating: {} } };
}

/** The first of the scales that holds the column's values, apart from withheld ones, which are often filled with zeros. */
function firstThatHolds(
  scales: (Scale | null | undefined)[],
  evaluations: readonly Evaluation[],
  read: (evaluation: Evaluation) => number | string | null,
): Scale | undefined {
  const holds = ({ min, max }: Scale) =>
    evaluations.every((evaluation) => {
      const value = read(evaluation);
      return typeof value !== 'number' || evaluation.withheld || (value >= min && value <= max);
    });
  return scales.flatMap((scale) => scale ?? []).find(holds);
}

/**
 * Several joined terms as one dataset, with a column for each question that any of them has. A scale stays that of
 * the first dataset if all values fit it. The latest rated term says whose ratings count, so that a panel's and the
 * students' are never mixed. Rejects a change of scale between terms.
 */
export function stackTerms(datasets: readonly Dataset[], programme: Programme): Dataset {
  const filled = datasets.filter(({ evaluations }) => evaluations.length > 0);
  if (filled.length === 1) return filled[0];
  const termOf = ({ evaluations }: Dataset) => evaluations[0].term;
  const rated = filled.filter((dataset) => dataset.rating && dataset.ratedBy);
  const latest = latestTerm(rated.map(termOf), programme);
  const ratedBy = programme.ratedBy ?? rated.find((dataset) => termOf(dataset) === latest)?.ratedBy;
  const terms = filled.map((dataset) =>
    dataset.ratedBy && dataset.ratedBy !== ratedBy && !programme.ratedBy ? withoutRatings(dataset) : dataset,
  );
  const settings = joinSettings(programme);
  const drops = terms.map((dataset) => ({ name: termOf(dataset), dataset }));
  const { reading: _, ...stacked } = combine(drops, settings, { keepWithheld: true }).dataset;

  // Where sources have scales of their own, only the joined terms know which one an indicator has.
  const isDeclared = !programme.sources?.some(({ scale }) => scale);
  const positions = terms.map((dataset) => matchQuestions(namesOf(stacked), namesOf(dataset)));
  const indicators = stacked.indicators.map((indicator, j) => {
    const own = terms.map((dataset, i) => dataset.indicators[positions[i][j]]?.scale);
    const known = [
      isDeclared ? declaredScale(settings, indicator.name) : null,
      fixedScale(programme.fixedScales, indicator.name),
    ];
    return {
      ...indicator,
      scale: firstThatHolds([...known, ...own], stacked.evaluations, ({ values }) => values[j]) ?? indicator.scale,
    };
  });
  let { rating } = stacked;
  if (rating?.kind === 'number') {
    const own = terms.map((dataset) => (dataset.rating?.kind === 'number' ? dataset.rating.scale : null));
    const known = [
      isDeclared ? (settings.ratingScale ?? settings.scale) : null,
      fixedScale(programme.fixedScales, null),
    ];
    rating = {
      ...rating,
      scale: firstThatHolds([...known, ...own], stacked.evaluations, (one) => one.rating) ?? rating.scale,
    };
  }
  const notes = uniteNotes(terms.flatMap((dataset) => dataset.notes));
  return { ...stacked, indicators, rating, notes, ...(rating && ratedBy && { ratedBy }) };
}
