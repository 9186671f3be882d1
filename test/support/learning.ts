import { fromRows } from '../../shared/numerics/matrix.ts';
import { Random } from '../../shared/numerics/random.ts';

export const contextOf = (seed = 0) => ({ random: (label) => new Random(seed, label), checkTime() {} });

/** Generated rows, uniform over 0–1, rated by `rate(row, random)`. */
export function generated({ rows, inputs, classes = 0, seed = 0 }, rate) {
  const random = new Random(seed, 'generated');
  const table = Array.from({ length: rows }, () => Array.from({ length: inputs }, () => random.uniform()));
  const y = Float64Array.from(table, (row) => rate(row, random));
  return { x: fromRows(table), y, classes, teachers: Int32Array.from(table.keys()) };
}

/** Fits the family's defaults, with these changes. */
export const fitted = (family, examples, changes = {}) =>
  family.fit(examples, [{ ...family.defaults, ...changes }], contextOf())[0];

export const rmse = (a, b) => Math.sqrt(a.reduce((total, value, i) => total + (value - b[i]) ** 2, 0) / a.length);

export const largestGap = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));

/** The gradient of `loss` at `point`, by central differences. */
export const finiteDifferences = (loss, point, step = 1e-6) =>
  Array.from(point, (_, p) => {
    const moved = (by) => Float64Array.from(point, (value, q) => (q === p ? value + by : value));
    return (loss(moved(step)) - loss(moved(-step))) / (2 * step);
  });
