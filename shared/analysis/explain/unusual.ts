import { type Matrix, range } from '../../numerics/matrix.ts';
import type { Random } from '../../numerics/random.ts';
import { argmax, quantile, sorted } from '../../numerics/stats.ts';
import type { Profile } from './profiles.ts';

/** Rows of indicators, and whose each one is. */
interface Population {
  x: Matrix;
  teachers: readonly string[];
}

export interface Unusual {
  row: number;
  /** The indicator that is farthest from typical. */
  column: number;
}

/** The search stops here, so that it stays quick when a whole term is unlike the training data. */
export const MAX_UNUSUAL = 100;
/** The training rows that show how far a nearest neighbour usually is. */
const REFERENCE_ROWS = 50;
/** A row is unusual beyond this multiple of the distance within which nine in ten find a neighbour. */
const MULTIPLE = 2;
/** And never within this many standard deviations, however alike the training rows are. */
const LEAST_DISTANCE = 2;

type Spread = Pick<Profile, 'typical' | 'deviation'>;

/** Standard deviations from typical. A missing value counts as typical, and so does one that never varied. */
function standardized({ x, teachers }: Population, profiles: readonly Spread[]): Population {
  const data = new Float64Array(x.data.length);
  profiles.forEach(({ typical, deviation }, j) => {
    if (deviation > 0)
      for (let at = j; at < data.length; at += x.cols) data[at] = (x.data[at] - typical) / deviation || 0;
  });
  return { x: { ...x, data }, teachers };
}

/** The squared distance from a row to the nearest of another teacher, or the first found within `enough`. */
function nearest(from: Population, row: number, among: Population, enough: number): number {
  const { cols, data } = among.x;
  const own = from.x.data;
  let best = Infinity;
  for (let other = 0; other < among.x.rows && best > enough; other++) {
    let distance = 0;
    for (let j = 0; j < cols && distance < best; j++) distance += (own[row * cols + j] - data[other * cols + j]) ** 2;
    if (distance < best && among.teachers[other] !== from.teachers[row]) best = distance;
  }
  return best;
}

function squaredLengths({ rows, cols, data }: Matrix): Float64Array {
  const lengths = new Float64Array(rows);
  for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) lengths[i] += data[i * cols + j] ** 2;
  return lengths;
}

/** The scored rows that are far from every other teacher's training rows, farthest from typical first. */
export function unusualRows(
  scored: Population,
  training: Population,
  profiles: readonly Spread[],
  random: Random,
): Unusual[] {
  const [subjects, known] = [scored, training].map((population) => standardized(population, profiles));
  const usualDistances = Array.from({ length: REFERENCE_ROWS }, () =>
    nearest(known, random.below(known.x.rows), known, 0),
  );
  const limit = Math.max(MULTIPLE ** 2 * quantile(sorted(usualDistances), 0.9), LEAST_DISTANCE ** 2);
  const lengths = squaredLengths(subjects.x);
  const { cols, data } = subjects.x;
  const found: Unusual[] = [];
  for (const row of range(lengths.length).sort((a, b) => lengths[b] - lengths[a])) {
    if (found.length === MAX_UNUSUAL) break;
    if (nearest(subjects, row, known, limit) > limit) {
      found.push({ row, column: argmax(data.slice(row * cols, (row + 1) * cols).map(Math.abs)) });
    }
  }
  return found;
}
