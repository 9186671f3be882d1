/** The sampling error of a class's mean answer. */
import type { Dataset } from '../../domain/dataset.ts';
import { COVERAGE, scoreScale } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import { tQuantile } from '../../numerics/distributions.ts';
import type { Sampling } from './description.ts';

/** For files that hold only averages. It gives a standard deviation of 1.1 around a mean of 4 on a scale of 1 to 5. */
export const USUAL_DISPERSION = 0.4;
/** A dispersion estimated from few answers is pulled towards its prior, which weighs as much as this many answers. */
const PRIOR_DEGREES = 12;
const NORMAL_QUANTILE = 1.6448536269514722;

/** What is known of one class's answers to one question. */
export interface Answers {
  mean: number;
  count: number;
  spread: number | null | undefined;
}

/** The largest variance that this mean allows. One more answer in the middle keeps it above 0 for a unanimous class. */
export function largestVariance({ mean, count }: Omit<Answers, 'spread'>, { min, max }: Scale): number {
  const centre = (count * mean + (min + max) / 2) / (count + 1);
  return Math.max(0, (centre - min) * (max - centre));
}

/** Pools the classes whose spread is known with a prior dispersion. */
export function dispersionOf(classes: readonly Answers[], scale: Scale, prior = USUAL_DISPERSION): number {
  let [total, degrees] = [prior * PRIOR_DEGREES, PRIOR_DEGREES];
  for (const answers of classes) {
    const largest = largestVariance(answers, scale);
    if (typeof answers.spread !== 'number' || answers.count < 2 || largest === 0) continue;
    total += ((answers.count - 1) * answers.spread ** 2) / largest;
    degrees += answers.count - 1;
  }
  return total / degrees;
}

/** For the given columns of the dataset. */
export function fitSampling(dataset: Dataset, columns: readonly number[]): Sampling {
  const classes = dataset.evaluations.filter(
    ({ withheld, spread, ratingSpread }) => !withheld && (spread || ratingSpread),
  );
  const ofIndicator = (j: number) => {
    const { scale } = dataset.indicators[j];
    const answers = classes.flatMap(({ values, responses, spread }) =>
      values[j] === null ? [] : { mean: values[j], count: responses ?? 0, spread: spread?.[j] },
    );
    return scale ? dispersionOf(answers, scale) : USUAL_DISPERSION;
  };
  const ratings = classes.flatMap(({ rating, ratingResponses, ratingSpread }) =>
    typeof rating === 'number' ? { mean: rating, count: ratingResponses ?? 0, spread: ratingSpread } : [],
  );
  const { names = [], values = [] } = dataset.answerCorrelations ?? {};
  const known = columns.map((j) => names.indexOf(dataset.indicators[j].name));
  return {
    rating: dataset.rating ? dispersionOf(ratings, scoreScale(dataset.rating)) : USUAL_DISPERSION,
    indicators: columns.map(ofIndicator),
    correlations: names.length > 0 ? known.map((a, j) => known.map((b, k) => values[a]?.[b] ?? Number(j === k))) : null,
  };
}

const quantiles = new Map<number, number>();

/** Student's t, where the class's own spread went into its dispersion. */
function quantileFor({ count, spread }: Answers): number {
  if (typeof spread !== 'number') return NORMAL_QUANTILE;
  return quantiles.getOrInsertComputed(count, () => tQuantile((1 + COVERAGE) / 2, PRIOR_DEGREES + count - 1));
}

/**
 * Wilson's interval for the mean that all such students would give: every μ whose own variance, φ (μ − min)(max − μ),
 * makes the observed mean plausible. It stays inside the scale, and has a width even for a unanimous class.
 */
export function meanInterval(answers: Answers, dispersion: number, { min, max }: Scale): Scale {
  const share = (answers.mean - min) / (max - min);
  const k = (quantileFor(answers) ** 2 * dispersion) / answers.count;
  const centre = (share + k / 2) / (1 + k);
  const reach = Math.sqrt(Math.max(0, k * share * (1 - share) + (k * k) / 4)) / (1 + k);
  const onScale = (position: number) => min + position * (max - min);
  return { min: Math.min(answers.mean, onScale(centre - reach)), max: Math.max(answers.mean, onScale(centre + reach)) };
}
