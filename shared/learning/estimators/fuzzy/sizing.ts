import { findClusters } from '../../../numerics/kernels/clusters.ts';
import { squaredDistances } from '../../../numerics/kernels/dense.ts';
import { type Matrix, takeRows } from '../../../numerics/matrix.ts';
import { clamp } from '../../../numerics/stats.ts';
import type { Examples, FitContext, Shape } from '../family.ts';
import { fitStandardizer, standardize } from '../standardize.ts';
import { evenlySpaced } from './clusters.ts';
import { typicalWidth } from './rule-network.ts';

/** Rules are placed on at most this many rows, and the pairs among `PAIRED_ROWS` of them are compared. */
const PLACED_ROWS = 160;
const PAIRED_ROWS = 32;
const ROUNDS = 2;
/** Stands in for a distance of 0, which has no logarithm. */
const MIN_DISTANCE = 1e-3;
const COARSE_STEP = 8;
/** The paper starts from one rule for each of its five levels. */
const MIN_RULES = 5;
const MAX_RULES = 37;

/** The distance between each pair of rows, once. */
function pairDistances(points: Matrix): Float64Array {
  const { rows, data } = squaredDistances(points, points);
  const distances = new Float64Array((rows * (rows - 1)) / 2);
  for (let i = 0, pair = 0; i < rows; i++) {
    for (let j = 0; j < i; j++) distances[pair++] = Math.max(MIN_DISTANCE, Math.sqrt(data[i * rows + j]));
  }
  return distances;
}

/** Σ a ln(a / b) + b ln(b / a): Eqs. 28 and 29 of the fuzzy neural network's paper. */
function divergence(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let pair = 0; pair < a.length; pair++) total += (a[pair] - b[pair]) * Math.log(a[pair] / b[pair]);
  return total;
}

/** S(L), Eq. 30, as a function of the hidden layer: how far its distances are from the inputs' and the outputs'. */
export function similarityMeasure(inputs: Matrix, outputs: Matrix): (hidden: Matrix) => number {
  const [a, d] = [pairDistances(inputs), pairDistances(outputs)];
  return (hidden) => {
    const b = pairDistances(hidden);
    return divergence(a, b) + divergence(b, d);
  };
}

/** Scans from `least` to `most` in long steps, then halves the step around the best so far. */
export function coarseToFine(least: number, most: number, measure: (count: number) => number): number {
  let best = { count: least, value: Number.POSITIVE_INFINITY };
  const offer = (count: number) => {
    const value = count >= least && count <= most ? measure(count) : Number.NaN;
    if (value < best.value) best = { count, value };
  };
  for (let count = least; count <= most; count += COARSE_STEP) offer(count);
  for (let step = COARSE_STEP / 2; step >= 1; step /= 2) [best.count - step, best.count + step].forEach(offer);
  return best.count;
}

const mostRules = (rows: number) => clamp(Math.floor(rows / 5), MIN_RULES, MAX_RULES);

/** The number of rules L with the least S(L). Inputs and ratings are compared on their 0–1 scales. */
export function chooseRuleCount({ x, y }: Examples, context: FitContext): number {
  const placed = takeRows(x, evenlySpaced(x.rows, PLACED_ROWS));
  const standardizer = fitStandardizer(placed);
  const points = standardize(standardizer, placed);
  const paired = evenlySpaced(x.rows, PAIRED_ROWS);
  const inputs = takeRows(x, paired);
  const ratings = Float64Array.from(paired, (i) => y[i]);
  const spread = Math.max(...ratings) - Math.min(...ratings) || 1;
  const measure = similarityMeasure(inputs, {
    rows: inputs.rows,
    cols: 1,
    data: ratings.map((rating) => rating / spread),
  });
  const probes = standardize(standardizer, inputs);
  return coarseToFine(MIN_RULES, mostRules(x.rows), (count) => {
    const clustering = findClusters(points, count, ROUNDS, context.random('sizing'));
    const firing = squaredDistances(probes, clustering.centres);
    const decay = -1 / typicalWidth(clustering) ** 2;
    for (let cell = 0; cell < firing.data.length; cell++) firing.data[cell] = Math.exp(decay * firing.data[cell]);
    const similarity = measure(firing);
    context.record?.('similarity', count, similarity);
    return similarity;
  });
}

/** S(L) tends to give more rules to more inputs. */
export const likelyRules = ({ rows, inputs }: Shape) => clamp(inputs / 2, MIN_RULES, mostRules(rows));

export function sizingCost({ rows, inputs }: Shape): number {
  return 0.3 + Math.min(rows, PLACED_ROWS) * (2e-3 + 1e-4 * inputs);
}
