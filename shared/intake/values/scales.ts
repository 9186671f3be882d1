import type { Evidence } from '../../domain/dataset.ts';
import { hasCountHeader, isRank } from '../../domain/measurement.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Sample } from './samples.ts';

const SURVEY_TOPS = [5, 6, 7, 10];
/** With fewer values, nothing above 4 is no sign that the scale ends there. */
const FEWEST_FOR_FOUR = 50;
const MOST = 0.75;

export function rangeOf(values: ArrayLike<number>): Scale | undefined {
  let [min, max] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return min <= max ? { min, max } : undefined;
}

function span(scales: readonly (Scale | undefined)[]): Scale | undefined {
  return rangeOf(scales.flatMap((scale) => (scale ? [scale.min, scale.max] : [])));
}

export function uniteEvidence(all: readonly Evidence[]): Evidence {
  const [scale, range] = [span(all.map((one) => one.scale)), span(all.map((one) => one.range))];
  const words = all.flatMap((one) => one.words ?? []);
  return { ...(scale && { scale }), ...(range && { range }), ...(words.length > 0 && { words }) };
}

function isCountOrRank({ name, isRating, count, zeros, isWhole, max, values }: Sample): boolean {
  // Places without many ties reach nearly to their number.
  const mayBePlaces = isWhole && 2 * max >= count;
  return !isRating && (hasCountHeader(name) || 2 * zeros > count || isRank(name, mayBePlaces ? values() : []));
}

/** The items of one survey share a scale, which any single one may not fill. */
function sharedScale(items: { range: Scale; sample: Sample }[]): Scale {
  const share = (test: (range: Scale) => boolean) => items.filter(({ range }) => test(range)).length / items.length;
  const top =
    share(({ max }) => max <= 5) >= MOST ? 5 : (SURVEY_TOPS.find((end) => share(({ max }) => max <= end) === 1) ?? 10);
  const held = items.filter(({ range }) => range.max <= top);
  const startsAtZero = top === 10 || share(({ min }) => min >= 1) < MOST;
  const hasMany = held.reduce((total, { sample }) => total + sample.count, 0) >= FEWEST_FOR_FOUR;
  const hasResponses = held.some(({ sample }) => sample.evidence.range);
  const isWhole = held.every(({ sample }) => sample.isWhole);
  if (top > 5 || held.some(({ range }) => range.max > 4) || !(hasMany || startsAtZero))
    return { min: startsAtZero ? 0 : 1, max: top };
  return { min: !startsAtZero && (hasResponses || isWhole) ? 1 : 0, max: 4 };
}

function holds(scale: Scale, range: Scale): boolean {
  return range.min >= scale.min && range.max <= scale.max;
}

/** A rating must have a scale, so an unusual one is rounded outwards. */
function roundedOut({ min, max }: Scale): Scale {
  const unit = 10 ** Math.floor(Math.log10(Math.max(-min, max) || 1));
  return { min: Math.min(0, Math.floor(min / unit) * unit) + 0, max: Math.max(unit, Math.ceil(max / unit) * unit) };
}

function ownScale(sample: Sample, range: Scale): Scale | null {
  if (range.min >= 0 && range.max <= 10) return range.max <= 1 ? { min: 0, max: 1 } : sharedScale([{ range, sample }]);
  const isMarks = 2 * sample.values().filter((value) => value >= 30).length > sample.count;
  if (range.min >= 0 && range.max <= 100 && (isMarks || (sample.isRating && range.max > 20)))
    return { min: 0, max: 100 };
  return sample.isRating ? roundedOut(range) : null;
}

/** The customary scale that holds each sample; null for counts and the like. */
export function inferScales(samples: readonly Sample[]): (Scale | null)[] {
  const ranges = samples.map((sample) =>
    isCountOrRank(sample) ? undefined : span([sample.count > 0 ? sample : undefined, sample.evidence.range]),
  );
  const isItem = ({ min, max }: Scale) => min >= 0 && max <= 10 && (max > 1 || min === 1);
  const items = samples.flatMap((sample, j) => {
    const range = ranges[j];
    return range && isItem(range) && !sample.evidence.scale ? [{ range, sample }] : [];
  });
  const shared = items.length > 0 ? sharedScale(items) : undefined;
  return samples.map((sample, j) => {
    const [range, implied] = [ranges[j], sample.evidence.scale];
    if (implied && (!range || holds(implied, range))) return implied;
    if (!range) return null;
    return shared && isItem(range) && holds(shared, range) ? shared : ownScale(sample, range);
  });
}
