import { fromRows, range, rowOf, zeros } from '../../shared/numerics/matrix.ts';
import { Random } from '../../shared/numerics/random.ts';
import { argmax, mean } from '../../shared/numerics/stats.ts';

/**
 * Generated examples: inputs that are noisy views of four traits, and a noisy, nonlinear rating of those traits,
 * cut into grades if `classes` is set. With `levels`, each input takes only that many values.
 */
export function survey({ rows, inputs, classes = 0, levels = 0, seed = 1 }) {
  const random = new Random(seed, 'survey');
  const x = zeros(rows, inputs);
  const y = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    const traits = Array.from({ length: 4 }, () => random.normal());
    for (let j = 0; j < inputs; j++) {
      const value = 1 / (1 + Math.exp(-traits[j % 4] - 0.4 * random.normal()));
      x.data[i * inputs + j] = levels ? Math.floor(value * levels) / levels : value;
    }
    const [a, b, c, d] = traits;
    const rating = 0.6 * a + 0.7 * Math.tanh(2 * b) + 0.35 * c * d + 0.25 * random.normal();
    y[i] = classes ? Math.floor(classes / (1 + Math.exp(-1.7 * rating))) : rating;
  }
  return { x, y, classes, teachers: range(rows) };
}

/** Examples written out by hand, each row its own teacher's. */
export const examplesOf = (rows, y, classes = 0) => ({
  x: fromRows(rows),
  y: Float64Array.from(y),
  classes,
  teachers: range(y.length),
});

export const fitContext = (seed = 1) => ({ random: (label) => new Random(seed, label), checkTime() {} });

/** The state of one fit, with the family's defaults for the settings left out. */
export const fitOne = (family, examples, settings = {}, seed = 1) =>
  family.fit(examples, [{ ...family.defaults, ...settings }], fitContext(seed))[0];

/** Ratings as they are, or each row's likeliest grade. */
export const decisions = (outputs) =>
  outputs.cols === 1 ? [...outputs.data] : [...range(outputs.rows)].map((i) => argmax(rowOf(outputs, i)));

/** RMSE for ratings, and the share of wrong answers for grades. */
export function errorOf(decided, { y, classes }) {
  if (classes) return mean(decided.map((grade, i) => Number(grade !== y[i])));
  return Math.sqrt(mean(decided.map((rating, i) => (rating - y[i]) ** 2)));
}

export const largestGap = (a, b) => Array.from(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
