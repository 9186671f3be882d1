import { unique } from '../../domain/common/collections.ts';
import { sorted } from '../../numerics/stats.ts';

/** A numeric attribute with more distinct values than this is a quantity, such as age, and not a set of codes. */
const MAX_CODES = 8;

/** Names the group of each value of an attribute, or gives '' for none. A quantity is cut into thirds. */
export function grouping(values: readonly string[]): (value: string) => string {
  const given = values.filter((value) => value !== '');
  const distinct = unique(given);
  if (distinct.length > MAX_CODES && distinct.every((value) => Number.isFinite(Number(value)))) {
    const ascending = sorted(given.map(Number));
    const [low, high] = [1, 2].map((third) => ascending[Math.ceil((third * ascending.length) / 3) - 1]);
    return (value) => {
      if (value === '') return '';
      if (Number(value) <= low) return `up to ${low}`;
      return Number(value) <= high ? `over ${low}, up to ${high}` : `over ${high}`;
    };
  }
  // "Female" and "female" are one group, named as it was first spelled.
  const spellings = new Map(distinct.toReversed().map((value) => [value.toLowerCase(), value]));
  return (value) => spellings.get(value.toLowerCase()) ?? value;
}
