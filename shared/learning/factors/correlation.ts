import { columnOf, type Matrix } from '../../numerics/matrix.ts';
import { dot, mean, sorted } from '../../numerics/stats.ts';

/** Centred and scaled to length 1, so that a dot product is a correlation. NaN throughout for a constant. */
function unitVector(values: Float64Array): { unit: Float64Array; length: number } {
  const centre = mean(values);
  const unit = new Float64Array(values.length);
  for (let i = 0; i < unit.length; i++) unit[i] = values[i] - centre;
  const length = Math.sqrt(dot(unit, unit));
  for (let i = 0; i < unit.length; i++) unit[i] /= length;
  return { unit, length };
}

export function pearson(a: Float64Array, b: Float64Array): number {
  return dot(unitVector(a).unit, unitVector(b).unit);
}

/** For complete columns, none of them constant. */
export function correlationMatrix(x: Matrix): { correlations: number[][]; deviations: number[] } {
  const columns = Array.from({ length: x.cols }, (_, j) => unitVector(columnOf(x, j)));
  const correlations = columns.map(() => new Array<number>(x.cols).fill(1));
  for (let j = 0; j < x.cols; j++) {
    for (let k = 0; k < j; k++) correlations[j][k] = correlations[k][j] = dot(columns[j].unit, columns[k].unit);
  }
  return { correlations, deviations: columns.map(({ length }) => length / Math.sqrt(x.rows - 1)) };
}

/** Ranks from 1; equal values share the mean of their ranks. */
export function ranks(values: Float64Array): Float64Array {
  const ascending = sorted(values);
  const rankOf = new Map<number, number>();
  for (let first = 0, next = 1; first < ascending.length; first = next++) {
    while (ascending[next] === ascending[first]) next++;
    rankOf.set(ascending[first], (first + 1 + next) / 2);
  }
  return values.map((value) => rankOf.get(value) ?? Number.NaN);
}

/** The two lists without the positions at which either is missing. */
export function completePairs(a: Float64Array, b: Float64Array): [Float64Array, Float64Array] {
  const [first, second] = [new Float64Array(a.length), new Float64Array(a.length)];
  let count = 0;
  for (let i = 0; i < a.length; i++) {
    if (Number.isNaN(a[i]) || Number.isNaN(b[i])) continue;
    first[count] = a[i];
    second[count++] = b[i];
  }
  return [first.subarray(0, count), second.subarray(0, count)];
}
