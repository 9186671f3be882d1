/**
 * Fits a monotone surrogate to another model's predictions. It takes three steps, each of which shows where the next
 * needs detail: a straight line per indicator, then curves, then pairs of axes.
 */
import type { Scale } from '../../domain/scale.ts';
import { multiply } from '../../numerics/kernels/dense.ts';
import { withScratch } from '../../numerics/kernels/memory.ts';
import { columnOf, type Matrix, range, rowOf, zeros } from '../../numerics/matrix.ts';
import { quantile, sum, variance } from '../../numerics/stats.ts';
import type { FittedInputs } from '../factors/fit-inputs.ts';
import { fillMissing } from '../inputs/missing.ts';
import { type Direction, fitScaling, REACH } from '../inputs/scaling.ts';
import { strongestPairs } from './interactions.ts';
import { fitCoefficients, type Penalty } from './least-squares.ts';
import { probesNear } from './probes.ts';
import { axesOf, designMatrix, type Ramp, type Surrogate } from './surrogate.ts';

export interface Distillation extends FittedInputs {
  /** The training rows' raw indicators. */
  x: Matrix;
  scales: (Scale | null)[];
  /** Null for an indicator that may move the score either way. */
  constraints: (Direction | null)[];
  /** Without weighted sums and pairs, the surrogate is one curve per indicator, which a person can read. */
  additive: boolean;
  /** A fit that only measures the error, and may be a little worse for being quicker. */
  isDraft: boolean;
  /** What the surrogate should give for some rows: a column per output. */
  teacher(x: Matrix): Matrix;
}

/** The quantiles at which a curve may bend. Survey answers trail off to the low end, so that has more. */
const KNOTS = {
  indicator: [0, 0.04, 0.15, 0.5, 0.85, 1],
  sum: [0, 0.03, 0.15, 0.35, 0.6, 0.85, 1],
  pair: [0, 0.2, 0.45, 0.72, 1],
};
const PROBES = { final: { min: 500, max: 1200 }, draft: { min: 250, max: 700 } };
const RIDGE = { line: 1e-3, curve: 1e-2, pair: 3e-3 };
/** `curves` and `paired` count the indicators with the steepest lines, once among the constrained and once among the free. */
const MOST = { curves: 10, paired: 2, factors: 8, pairs: 5 };
/** A pair of axes is taken if it explains this share of the variance of the predictions, and more if they rest on few ratings. */
const LEAST_GAIN = { share: 6e-4, timesRows: 0.35 };
/** Beyond the training rows nothing has tested a trend, so it goes on at this part of its slope. */
const TAIL_SLOPE = 0.75;

type Term = Ramp & Penalty;

/** Several outputs are summed wherever the surrogate's shape is chosen. */
const rowTotals = (matrix: Matrix) =>
  multiply(matrix, { rows: matrix.cols, cols: 1, data: new Float64Array(matrix.cols).fill(1) }).data;

/** The linear fit, and the constrained indicators of each factor. All rise with every constrained indicator. */
function weightedSums(slopes: Float64Array, { projections, constraints }: Distillation): Matrix {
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
    .slice(0, MOST.factors);
  const sums = zeros(slopes.length, kept.length + 1);
  [slopes, ...kept].forEach((group, k) => {
    for (let j = 0; j < sums.rows; j++) sums.data[j * sums.cols + k] = group[j];
  });
  return sums;
}

/** Gives the ramps from one quantile of an axis to the next. Each axis is sorted once. */
function rampMaker(axes: Matrix): (axis: number, shares: readonly number[]) => Ramp[] {
  const ascending: Float64Array[] = [];
  return (axis, shares) => {
    ascending[axis] ??= columnOf(axes, axis).sort();
    const knots = shares.map((share) => quantile(ascending[axis], share));
    return knots.slice(1).flatMap((to, k) => (to - knots[k] > 1e-6 ? { axis, from: knots[k], to } : []));
  };
}

/**
 * Continues each straight line beyond the training range, as far as the indicator's scale goes. A count has no ends, and
 * gets the families' own reach. `slopes` has a row for each of `lines`.
 */
function withTails(surrogate: Surrogate, lines: Ramp[], slopes: Matrix, { scales }: Distillation): Surrogate {
  const tails = lines.flatMap(({ axis }) => {
    const [{ min, max }, scale] = [surrogate.scaling.columns[axis], scales[axis]];
    const reach = Math.max(REACH, scale && max > min ? (scale.max - scale.min) / (max - min) - 1 : 0);
    return [
      { axis, from: -reach, to: 0 },
      { axis, from: 1, to: 1 + reach },
    ];
  });
  const { rows, cols, data } = surrogate.coefficients;
  const coefficients = zeros(tails.length + rows, cols);
  coefficients.data.set(data, tails.length * cols);
  const intercepts = rowOf(coefficients, coefficients.rows - 1);
  tails.forEach(({ from, to }, k) => {
    const rises = rowOf(slopes, Math.floor(k / 2)).map((slope) => TAIL_SLOPE * slope * (to - from));
    coefficients.data.set(rises, k * cols);
    // Within the training range a lower tail has risen in full, and must add nothing.
    for (let c = 0; c < cols && from < 0; c++) intercepts[c] -= rises[c];
  });
  const ramps = [...tails, ...surrogate.ramps.map(({ axis, from, to }) => ({ axis, from, to }))];
  const pairs = surrogate.pairs.map(([a, b]): [number, number] => [a + tails.length, b + tails.length]);
  return { ...surrogate, ramps, pairs, coefficients };
}

/** Appends the ramps of the paired axes to `terms`, and pairs them all. A free axis may also enter falling. */
function pairedRamps(terms: Term[], steps: Term[][], axisPairs: [number, number][]): [number, number][] {
  const indices = new Map<number, number[]>();
  for (const k of new Set(axisPairs.flat())) {
    const falling = steps[k].flatMap((step) => (step.isFree ? { ...step, from: step.to, to: step.from } : []));
    indices.set(
      k,
      [...steps[k], ...falling].map((step) => terms.push(step) - 1),
    );
  }
  return axisPairs.flatMap(([first, second]) =>
    (indices.get(first) ?? []).flatMap((a) => (indices.get(second) ?? []).map((b): [number, number] => [a, b])),
  );
}

function fitSurrogate(problem: Distillation, seed: number): Surrogate {
  const { constraints, projections, additive } = problem;
  const x = fillMissing(problem.x, problem.scaling.columns);
  const probes = probesNear(x, problem.isDraft ? PROBES.draft : PROBES.final, seed);
  const targets = problem.teacher(probes);
  const scaling = fitScaling(
    x,
    constraints.map((direction) => direction ?? {}),
  );
  const isFree = (axis: number) => axis < x.cols && !constraints[axis];
  const termOf = (ramp: Ramp, ridge = RIDGE.curve): Term => ({ ...ramp, isFree: isFree(ramp.axis), ridge });

  const lines = projections.all.columns.map((axis) => termOf({ axis, from: 0, to: 1 }, RIDGE.line));
  const scaled = axesOf({ scaling, sums: zeros(x.cols, 0) }, probes);
  const straight = fitCoefficients(designMatrix({ ramps: lines, pairs: [] }, scaled), targets, lines);
  const slopes = new Float64Array(x.cols);
  lines.forEach(({ axis }, k) => {
    slopes[axis] = sum(rowOf(straight, k));
  });
  const byWeight = projections.all.columns.toSorted((a, b) => Math.abs(slopes[b]) - Math.abs(slopes[a]));
  const steepest = (count: number) =>
    [false, true].flatMap((free) => byWeight.filter((axis) => isFree(axis) === free).slice(0, count));

  const sums = additive ? zeros(x.cols, 0) : weightedSums(slopes, problem);
  const summed = Array.from(range(sums.cols), (k) => x.cols + k);
  const axes = axesOf({ scaling, sums }, probes);
  const rampsAlong = rampMaker(axes);
  const along = (axis: number, knots: number[]) => rampsAlong(axis, knots).map((ramp) => termOf(ramp));
  const ramps = [
    ...lines,
    ...steepest(MOST.curves).flatMap((axis) => along(axis, KNOTS.indicator)),
    ...summed.flatMap((axis) => along(axis, KNOTS.sum)),
  ];
  const design = designMatrix({ ramps, pairs: [] }, axes);
  const curves = { scaling, sums, ramps, pairs: [], coefficients: fitCoefficients(design, targets, ramps) };

  const [wanted, fitted] = [rowTotals(targets), rowTotals(multiply(design, curves.coefficients))];
  const residuals = wanted.map((target, i) => target - fitted[i]);
  const steps = additive ? [] : [...summed, ...steepest(MOST.paired)].map((axis) => along(axis, KNOTS.pair));
  const leastGain = Math.max(LEAST_GAIN.share, LEAST_GAIN.timesRows / x.rows) * variance(wanted);
  const axisPairs = strongestPairs(axes, steps, residuals, leastGain).slice(0, MOST.pairs);
  if (axisPairs.length === 0) return withTails(curves, lines, straight, problem);
  const terms = ramps.filter((_, k) => k < lines.length || rowOf(curves.coefficients, k).some(Boolean));
  const pairs = pairedRamps(terms, steps, axisPairs);
  const penalties = [...terms, ...pairs.flatMap(() => Array(2).fill({ isFree: false, ridge: RIDGE.pair }))];
  const coefficients = fitCoefficients(designMatrix({ ramps: terms, pairs }, axes), targets, penalties);
  return withTails({ scaling, sums, ramps: terms, pairs, coefficients }, lines, straight, problem);
}

export function distil(problem: Distillation, seed: number): Surrogate {
  return withScratch(() => fitSurrogate(problem, seed));
}
