import { completePairs, pearson, ranks } from '../factors/correlation.ts';

/** With fewer rows, a perfect match can be chance. */
const MIN_ROWS = 20;
const COPY_CORRELATION = 0.999;
/** A copy that was edited here and there still differs in at most this part of the rows in which a constant would. */
const COPY_DIFFERENCES = 0.05;
const ROUNDINGS = [1, 10, 100, 1e9];

function commonestCount(values: Float64Array): number {
  const counts = new Map<number, number>();
  let most = 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    most = Math.max(most, count);
  }
  return most;
}

/** Whether `a` is nearly always `b`, or `b` rounded. */
function nearlyEqual(a: Float64Array, b: Float64Array): boolean {
  const differences = (steps: number) => {
    let count = 0;
    for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - Math.round(b[i] * steps) / steps) > 1e-8) count++;
    return count;
  };
  const fewest = Math.min(...ROUNDINGS.map(differences));
  return fewest < COPY_DIFFERENCES * a.length && fewest < COPY_DIFFERENCES * (a.length - commonestCount(a));
}

/** Whether each grade has a number of its own, in any order. */
function encodes(values: Float64Array, grades: Float64Array): boolean {
  const codes = new Map<number, number>();
  for (let i = 0; i < values.length; i++) {
    if ((codes.get(grades[i]) ?? values[i]) !== values[i]) return false;
    codes.set(grades[i], values[i]);
  }
  return codes.size > 1 && new Set(codes.values()).size === codes.size;
}

/** Whether an indicator is the rating again: equal, rounded, rescaled, ranked, or as codes for the grades. */
export function copiesRating(indicator: Float64Array, rating: Float64Array, kind: 'number' | 'grade'): boolean {
  const [values, ratings] = completePairs(indicator, rating);
  if (values.length < MIN_ROWS) return false;
  if (kind === 'grade' && encodes(values, ratings)) return true;
  const correlation = Math.abs(pearson(values, ratings));
  if (correlation >= COPY_CORRELATION || nearlyEqual(values, ratings)) return true;
  return correlation > 0.5 && Math.abs(pearson(ranks(values), ranks(ratings))) >= COPY_CORRELATION;
}
