import type { Evaluation, Evidence } from '../../domain/dataset.ts';

/** The figures of a column's values. Without any, `min` is above `max`. */
interface Tally {
  count: number;
  zeros: number;
  min: number;
  max: number;
  isWhole: boolean;
}

/** What is known about one indicator, or about the rating. */
export interface Sample extends Tally {
  name: string;
  evidence: Evidence;
  isRating: boolean;
  /** Gathers them anew, which is slow in a large term. Keeping them would double its memory. */
  values(): number[];
}

function add(tally: Tally, value: Evaluation['rating']): void {
  if (typeof value !== 'number') return;
  tally.count++;
  if (value === 0) tally.zeros++;
  if (value < tally.min) tally.min = value;
  if (value > tally.max) tally.max = value;
  tally.isWhole &&= Number.isInteger(value);
}

/** One per indicator, and the rating's last. */
function talliesOf(evaluations: readonly Evaluation[], width: number): Tally[] {
  const tallies = Array.from({ length: width + 1 }, () => ({
    count: 0,
    zeros: 0,
    min: Infinity,
    max: -Infinity,
    isWhole: true,
  }));
  for (const { values, rating } of evaluations) {
    for (let j = 0; j < width; j++) add(tallies[j], values[j]);
    add(tallies[width], rating);
  }
  return tallies;
}

/**
 * One per indicator, and the rating's last. Withheld evaluations are often filled with zeros, so they count only where
 * no other has a value.
 */
export function samplesOf(names: string[], evaluations: readonly Evaluation[], evidence: Evidence[]): Sample[] {
  const [sound, withheld] = [false, true].map((isWithheld) => {
    const rows = evaluations.filter((evaluation) => Boolean(evaluation.withheld) === isWithheld);
    return { rows, tallies: talliesOf(rows, names.length) };
  });
  return [...names, 'the rating'].map((name, j) => {
    const isRating = j === names.length;
    const { rows, tallies } = sound.tallies[j].count > 0 ? sound : withheld;
    const values = () =>
      rows.map((row) => (isRating ? row.rating : row.values[j])).filter((value) => typeof value === 'number');
    return { ...tallies[j], name, evidence: evidence[j], isRating, values };
  });
}
