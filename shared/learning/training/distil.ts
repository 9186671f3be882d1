/** Fits a monotone surrogate to another model's predictions, on the training rows and on generated rows near them. */
import { gram, multiply } from '../../numerics/kernels/dense.ts';
import { columnOf, type Matrix, range, takeColumns, takeRows, zeros } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { clamp, quantile, sum } from '../../numerics/stats.ts';
import { minimizeQuadratic } from '../estimators/linear/quadratic.ts';
import { fillMissing } from '../inputs/missing.ts';
import { fitScaling, REACH } from '../inputs/scaling.ts';
import { axesOf, type Basis, designMatrix, type Ramp, type Surrogate } from '../model/surrogate.ts';
import { strongestPairs } from './interactions.ts';
import type { Preparation } from './prepare-inputs.ts';

export const O = {
  least: 500,
  most: 1500,
  jitter: 0.3,
  lin: 1e-3,
  pen: 1e-2,
  ppen: 3e-3,
  K: [0, 0.1, 0.5, 1],
  S: [0, 0.03, 0.15, 0.35, 0.6, 0.85, 1],
  P: [0, 0.2, 0.45, 0.72, 1],
  pairs: 3,
  curved: 16,
  groups: 8,
  top: 6,
  minGain: 0.04,
  logit: 4,
};

export interface Distillation {
  /** Raw indicators. */
  x: Matrix;
  preparation: Preparation;
  /** For each indicator, how far beyond its training range the trend goes on, in ranges. */
  reaches: number[];
  /** Without interactions, the surrogate is a sum of curves that a person can read. */
  additive: boolean;
  /** What the surrogate should give for some rows: a column per output. */
  teacher(x: Matrix): Matrix;
}

/** Training rows first. Further rows are moved by a part of the difference between two others, which keeps the correlations. */
function probesNear(x: Matrix, seed: number): Matrix {
  const random = new Random(seed, 'probes');
  const order = random.shuffle(range(x.rows));
  const count = clamp(x.rows, O.least, O.most);
  const probes = takeRows(
    x,
    range(count).map((i) => order[i % x.rows]),
  );
  for (let i = x.rows; i < count; i++) {
    const [a, b] = [random.below(x.rows) * x.cols, random.below(x.rows) * x.cols];
    for (let j = 0; j < x.cols; j++) probes.data[i * x.cols + j] += O.jitter * (x.data[a + j] - x.data[b + j]);
  }
  return probes;
}

interface Term {
  isFree: boolean;
  /** The ridge penalty, as a share of the term's variance. */
  penalty: number;
}

/** Penalized least squares in which only the free terms and the intercept may be negative. */
function fitCoefficients(design: Matrix, targets: Matrix, terms: Term[]): Matrix {
  const size = design.cols;
  const products = gram(design);
  terms.forEach(({ penalty }, k) => {
    const squares = products.data[k * size + k] - products.data[k * size + size - 1] ** 2 / design.rows;
    products.data[k * size + k] += penalty * squares + 1e-9 * design.rows;
  });
  const bounded = [...terms.keys()].filter((k) => !terms[k].isFree);
  const order = [...bounded, ...[...terms.keys()].filter((k) => terms[k].isFree), size - 1];
  const ordered = takeColumns(takeRows(products, order), order);
  const coefficients = zeros(size, targets.cols);
  for (let c = 0; c < targets.cols; c++) {
    const side = multiply({ rows: 1, cols: design.rows, data: columnOf(targets, c) }, design).data;
    const solution = minimizeQuadratic(
      ordered,
      Float64Array.from(order, (k) => side[k]),
      bounded.length,
    );
    order.forEach((k, at) => {
      coefficients.data[k * targets.cols + c] = solution[at];
    });
  }
  return coefficients;
}

/** The linear fit, and the constrained indicators of each factor. All rise with every constrained indicator. */
function weightedSums(slopes: Float64Array, { projections, constraints }: Preparation): Matrix {
  const { columns, factors } = projections.factors;
  const weights = factors?.weights ?? [];
  const groups = weights.map(() => new Float64Array(slopes.length));
  columns.forEach((j, k) => {
    const sizes = weights.map((factor) => Math.abs(factor[k]));
    const largest = Math.max(...sizes);
    if (constraints[j] && groups.length > 1) groups[sizes.indexOf(largest)][j] = largest;
  });
  const importance = (group: Float64Array) => sum(group.map((weight, j) => (weight > 0 ? slopes[j] : 0)));
  const kept = groups
    .filter((group) => group.filter(Boolean).length > 1)
    .sort((a, b) => importance(b) - importance(a))
    .slice(0, O.groups);
  const sums = zeros(slopes.length, kept.length + 1);
  [slopes, ...kept].forEach((group, k) => {
    for (let j = 0; j < sums.rows; j++) sums.data[j * sums.cols + k] = group[j];
  });
  return sums;
}

/** Ramps from one quantile of an axis to the next. */
function rampsAlong(axis: number, ascending: Float64Array, shares: readonly number[]): Ramp[] {
  const knots = shares.map((share) => quantile(ascending, share));
  return knots.slice(1).flatMap((to, k) => (to - knots[k] > 1e-6 ? { axis, from: knots[k], to } : []));
}

const totalOf = (matrix: Matrix) =>
  multiply(matrix, { rows: matrix.cols, cols: 1, data: new Float64Array(matrix.cols).fill(1) }).data;

/** In three steps, each of which shows where the next needs detail: straight lines, curves, and pairs of axes. */
export function distil({ x, preparation, reaches, additive, teacher }: Distillation, seed: number): Surrogate {
  const { constraints, projections } = preparation;
  const filled = fillMissing(x, preparation.scaling.columns);
  const probes = probesNear(filled, seed);
  const targets = teacher(probes);
  const scaling = fitScaling(
    filled,
    constraints.map((direction) => direction ?? {}),
  );
  const isFree = (axis: number) => axis < x.cols && !constraints[axis];

  const used = projections.all.columns;
  const lines = used.map((axis) => ({ axis, from: -reaches[axis], to: 1 + reaches[axis] }));
  const basis: Basis = { scaling, sums: zeros(x.cols, 0), ramps: [...lines], pairs: [] };
  const terms = used.map((axis) => ({ isFree: isFree(axis), penalty: O.lin }));
  let axes = axesOf(basis, probes);
  const slopes = new Float64Array(x.cols);
  const linear = totalOf(fitCoefficients(designMatrix(basis, axes), targets, terms));
  lines.forEach(({ axis, from, to }, k) => {
    slopes[axis] = linear[k] / (to - from);
  });

  if (!additive) basis.sums = weightedSums(slopes, preparation);
  axes = axesOf(basis, probes);
  const summed = Array.from(range(basis.sums.cols), (k) => x.cols + k);
  const ascending = new Map([...used, ...summed].map((axis) => [axis, columnOf(axes, axis).sort()]));
  const along = (axis: number, shares: readonly number[]) =>
    rampsAlong(axis, ascending.get(axis) as Float64Array, shares);
  const add = (ramps: Ramp[], free: boolean, penalty: number) =>
    ramps.map((ramp) => {
      terms.push({ isFree: free, penalty });
      return basis.ramps.push(ramp) - 1;
    });
  for (const axis of used) add(along(axis, O.K), isFree(axis), O.pen);
  for (const axis of summed) add(along(axis, O.S), false, O.pen);
  const design = designMatrix(basis, axes);
  const curves = fitCoefficients(design, targets, terms);
  if (additive) return { ...basis, coefficients: curves };

  const fitted = totalOf(multiply(design, curves));
  const residuals = totalOf(targets).map((target, i) => target - fitted[i]);
  const leading = used.toSorted((a, b) => Math.abs(slopes[b]) - Math.abs(slopes[a]));
  const candidates = [
    ...summed,
    ...leading.filter((axis) => !isFree(axis)).slice(0, O.top),
    ...leading.filter(isFree).slice(0, O.top),
  ];
  const steps = candidates.map((axis) => along(axis, O.P));
  const pairs = strongestPairs(axes, steps, residuals, O.pairs, O.minGain);
  if (pairs.length === 0) return { ...basis, coefficients: curves };
  const added = new Map<number, number[]>();
  for (const k of new Set(pairs.flat())) {
    const free = isFree(candidates[k]);
    const falling = free ? steps[k].map(({ axis, from, to }) => ({ axis, from: to, to: from })) : [];
    added.set(k, add([...steps[k], ...falling], free, O.pen));
  }
  for (const [first, second] of pairs) {
    for (const a of added.get(first) ?? []) for (const b of added.get(second) ?? []) basis.pairs.push([a, b]);
  }
  for (let k = 0; k < 2 * basis.pairs.length; k++) terms.push({ isFree: false, penalty: O.ppen });
  return { ...basis, coefficients: fitCoefficients(designMatrix(basis, axes), targets, terms) };
}

/** The trend goes on to the ends of an indicator's scale. A count has no ends, and gets the families' own reach. */
export function reachesOf(
  { scaling }: Preparation,
  scales: readonly ({ min: number; max: number } | null)[],
): number[] {
  return scaling.columns.map(({ min, max }, j) => {
    const scale = scales[j];
    return scale && max > min ? Math.max(REACH, (scale.max - scale.min) / (max - min) - 1) : REACH;
  });
}
