import { ratingValue } from '../../domain/rating.ts';
import { indicatorMatrix } from '../../learning/model/model.ts';
import { columnOf, type Matrix } from '../../numerics/matrix.ts';
import { clamp, dot, mean } from '../../numerics/stats.ts';
import type { Results } from '../results/results.ts';
import { roundNumber } from './precision.ts';
import { type Predict, predictEach, withColumn } from './probes.ts';
import type { Profile } from './profiles.ts';
import { shapValues } from './shap.ts';

/** An indicator and the way in which it gets better. */
export interface Lever extends Profile {
  /** 1 where higher is better, −1 where lower is, and 0 where that is not known or there is a best value. */
  sign: number;
  /** A change within reach: a round number near half a standard deviation. */
  step: number;
}

export interface Advice {
  /** Indicators that are better than the peers', and what they add to the score. Largest first, like `changes`. */
  strengths: { column: number; gain: number }[];
  changes: { column: number; target: number; gain: number }[];
}

/** SHAP samples this many orders of the indicators per section, or twice as many for a single section. */
const ORDERS = 2;
/** In standard errors of a correlation. */
const CLEAR = 2;

/** The mean of the values that are not missing; NaN if all are. */
export function meanOfKnown(values: Float64Array): number {
  return mean(values.filter((value) => !Number.isNaN(value)));
}

/** The sign of the correlation, or 0 if chance could explain it. */
function clearSign(values: Float64Array, ratings: Float64Array): number {
  const centred = (list: Float64Array) => {
    const known = list.filter((_, i) => !Number.isNaN(values[i] + ratings[i]));
    const centre = mean(known);
    return known.map((value) => value - centre);
  };
  const [a, b] = [centred(values), centred(ratings)];
  const correlation = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  return Math.abs(correlation) * Math.sqrt(a.length) > CLEAR ? Math.sign(correlation) : 0;
}

/** An indicator's direction is the one that the programme declares, or else that of its correlation with the ratings. */
export function leversOf({ model, training }: Results, profiles: readonly Profile[]): Lever[] {
  const learned = training?.evaluations.length ? training : null;
  const x = learned && indicatorMatrix(model, learned);
  const ratings = Float64Array.from(learned?.evaluations ?? [], ({ rating }) => ratingValue(rating, model.rating));
  return profiles.map((profile, j) => {
    const { direction, deviation, whole } = profile;
    const sign = direction.reverse ? -1 : x ? clearSign(columnOf(x, j), ratings) : 1;
    const step = Math.max(roundNumber(deviation / 2), whole ? 1 : 0);
    return { ...profile, sign: direction.best === undefined ? sign : 0, step };
  });
}

/** Higher for a better value. */
export function merit({ direction, sign }: Lever, value: number): number {
  return direction.best === undefined ? sign * value : -Math.abs(value - direction.best);
}

/** One step better than `own`, or level with the peers if that is better still. */
function targetFor(lever: Lever, own: number, peers: number): number {
  const { direction, sign, step, scale, span } = lever;
  const stepped = direction.best === undefined ? own + sign * step : clamp(direction.best, own - step, own + step);
  const level = lever.whole ? Math.round(peers) : peers;
  const target = merit(lever, level) > merit(lever, stepped) ? level : stepped;
  // A count cannot fall below zero.
  return clamp(target, scale?.min ?? (span.min >= 0 ? 0 : -Infinity), scale?.max ?? Infinity);
}

/** For one teacher's scored sections, against `peers`, which has NaN where there is nothing to compare with. */
export function advise(
  predict: Predict,
  sections: Matrix,
  levers: readonly Lever[],
  peers: Float64Array,
  seed: number,
): Advice {
  const own = Float64Array.from(levers, (_, j) => meanOfKnown(columnOf(sections, j)));
  const reference = peers.map((value, j) => (Number.isNaN(value) ? own[j] : value));
  const predictionsPerRow = ORDERS * levers.length * (sections.rows === 1 ? 2 : 1);
  const { contributions } = shapValues(predict, sections, reference, { predictionsPerRow, seed });
  const strengths = levers
    .map((_, column) => ({ column, gain: mean(columnOf(contributions, column)) }))
    .filter(({ column: j }) => merit(levers[j], own[j]) > merit(levers[j], reference[j]));

  const moves = levers
    .map((lever, column) => ({ column, target: targetFor(lever, own[column], peers[column]) }))
    .filter(({ column: j, target }) => merit(levers[j], target) > merit(levers[j], own[j]));
  const [now, ...moved] = predictEach(predict, [
    sections,
    ...moves.map(({ column: j, target }) => {
      const { min, max } = levers[j].scale ?? { min: -Infinity, max: Infinity };
      return withColumn(sections, j, (value) => clamp(value + target - own[j], min, max));
    }),
  ]);
  const changes = moves.map((move, m) => ({ ...move, gain: mean(moved[m]) - mean(now) }));
  const gainful = <Item extends { gain: number }>(items: Item[]) =>
    items.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
  return { strengths: gainful(strengths), changes: gainful(changes) };
}
