/** Which way the indicators point, going by the ratings. */
import { gram, invert, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, rowOf } from '../../numerics/matrix.ts';
import { clamp, dot, mean } from '../../numerics/stats.ts';
import { fitStandardizer, standardize } from '../estimators/standardize.ts';
import { clusteredError } from './clustered-error.ts';

/** `clear` is the direction that a page may name. `likely` is also set where the ratings only lean one way. */
export interface Trend {
  clear: 1 | -1 | 0;
  likely: 1 | -1 | 0;
}

/** A t statistic beyond this is significant at 1%. */
const CLEAR = 2.58;
/** A coefficient counts by itself only beyond this, since it is a second test of the same indicator. */
const CLEAR_COEFFICIENT = 3.3;
/** A smaller correlation or standardized coefficient is too slight to give a direction, however sure it is. */
const LEAST_EFFECT = 0.05;
/** A correlation under this may be borrowed from other indicators, so the coefficient must bear it out. */
const WEAK_CORRELATION = 0.3;
/** Values this many standard deviations from the mean make up the ends of an indicator's range. */
const END = 0.4;
const FEWEST_AT_AN_END = 8;
/** Standard scores are cut off here, so that one outlier cannot set a direction. */
const LARGEST_SCORE = 3;

function standardScores(x: Matrix): Matrix {
  const cut = standardize(fitStandardizer(x), x);
  const { data } = cut;
  for (let at = 0; at < data.length; at++) data[at] = clamp(data[at], -LARGEST_SCORE, LARGEST_SCORE);
  return standardize(fitStandardizer(cut), cut);
}

/** The coefficients, with their t statistics, of a ridge regression of y on all the columns together. */
function coefficientTests(z: Matrix, y: Float64Array): { size: number; t: number }[] {
  const degrees = z.rows - z.cols - 1;
  if (degrees < 5) return Array(z.cols).fill({ size: 0, t: 0 });
  const { inverse } = invert(gram(z), 1);
  const side = multiply({ rows: 1, cols: z.rows, data: y }, z).data;
  const coefficients = side.map((_, j) => dot(rowOf(inverse, j), side));
  const noise = Math.max(1e-9, dot(y, y) - dot(coefficients, side)) / degrees;
  return Array.from(coefficients, (_, j) => ({
    size: coefficients[j],
    t: coefficients[j] / Math.sqrt(noise * inverse.data[j * z.cols + j]),
  }));
}

/** The t statistic of the slope among the rows at the low end (−1) or the high end (1) of the range. */
function slopeAtEnd(z: Float64Array, y: Float64Array, end: number): number {
  let [n, a, b, aa, ab, bb] = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < z.length; i++) {
    if (end * z[i] < END) continue;
    n++;
    a += z[i];
    b += y[i];
    aa += z[i] * z[i];
    ab += z[i] * y[i];
    bb += y[i] * y[i];
  }
  const spreads = (aa - (a * a) / n) * (bb - (b * b) / n);
  if (n < FEWEST_AT_AN_END || spreads < 1e-9) return 0;
  const r = (ab - (a * b) / n) / Math.sqrt(spreads);
  return r * Math.sqrt((n - 2) / Math.max(1e-9, 1 - r * r));
}

/** One per column of `x`, which has no missing values. A teacher's rows are not taken as independent. */
export function trendsOf(x: Matrix, ratings: Float64Array, teachers: Int32Array): Trend[] {
  const y = standardScores({ rows: x.rows, cols: 1, data: ratings }).data;
  const scores = standardScores(x);
  const products = new Float64Array(x.rows);
  const coefficients = coefficientTests(scores, y);
  return coefficients.map((_, j) => {
    const z = columnOf(scores, j);
    for (let i = 0; i < z.length; i++) products[i] = z[i] * y[i];
    const correlation = Math.abs(mean(products));
    const sign = mean(products) > 0 ? 1 : -1;
    const [size, t] = [sign * coefficients[j].size, sign * coefficients[j].t];
    const isWeak = correlation < WEAK_CORRELATION;
    const turnsBack = [-1, 1].some((end) => sign * slopeAtEnd(z, y, end) < -CLEAR);
    if (!(correlation > LEAST_EFFECT) || turnsBack || (isWeak && t < -CLEAR)) return { clear: 0, likely: 0 };
    const isSignificant = t > CLEAR_COEFFICIENT || correlation > CLEAR * clusteredError(products, teachers).error;
    return {
      clear: isSignificant && (!isWeak || size > LEAST_EFFECT) ? sign : 0,
      likely: !isWeak || size > 0 ? sign : 0,
    };
  });
}
