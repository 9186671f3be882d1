import { gram, multiply, solveEach, transpose } from '../../../numerics/kernels/dense.ts';
import { kernelMatrix, withScratch } from '../../../numerics/kernels/memory.ts';
import { type Matrix, range, takeRows } from '../../../numerics/matrix.ts';
import type { Examples, FitContext, Shape } from '../family.ts';
import { targetsOf } from '../outputs.ts';
import { fitStandardizer } from '../standardize.ts';
import { addTo, type Consequents, firstRows, solveDual, solvePrimal } from './consequents.ts';
import {
  axisOf,
  fuzzify,
  type Grid,
  initialPremises,
  loadRows,
  premiseGradient,
  stepPremises,
  termsOf,
} from './partition.ts';
import { type AnfisSettings, cheaperForm, landmarkCount } from './settings.ts';

export interface AnfisState {
  grid: Grid;
  premises: Matrix;
  /** The linear function that all rules share (terms × outputs). The consequents are what each adds to it. */
  shared: Matrix;
  consequents: Consequents;
  grades: boolean;
}

interface Fit {
  premises: Matrix;
  consequents: Consequents;
  /** Squared error plus penalty, per row. */
  loss: number;
}

/** The shared function's penalty, as `linear`'s alpha. */
const SHARED_ALPHA = 10;
/** Training has converged when this many epochs lower the loss by less than the tolerance. */
const PATIENCE = 10;

function fitShared(terms: Matrix, targets: Matrix): Matrix {
  const products = gram(terms);
  const inputs = terms.cols - 1;
  for (let j = 0; j < inputs; j++) products.data[j * terms.cols + j] += SHARED_ALPHA / inputs;
  return transpose(solveEach(products, multiply(transpose(targets), terms)));
}

/** The inputs with the steepest slopes in the shared function, in their own order. */
function leadingInputs({ rows, cols, data }: Matrix, count: number): number[] {
  const slopes = Array.from({ length: rows - 1 }, (_, j) => Math.hypot(...data.subarray(j * cols, (j + 1) * cols)));
  const ranked = [...slopes.keys()].sort((a, b) => slopes[b] - slopes[a]);
  return ranked.slice(0, count).sort((a, b) => a - b);
}

/** The mean of K(x, x) over the first rows. It shrinks as the rules multiply, and the penalty must too. */
function meanSquaredLength({ axes, functions }: Grid, { cols, data }: Matrix, rows: number): number {
  let total = 0;
  for (let i = 0; i < rows; i++) {
    let product = 1;
    for (let j = 0, cell = i * cols; j <= axes.length; j++) {
      let squares = 0;
      for (const end = j < axes.length ? cell + functions : (i + 1) * cols; cell < end; cell++)
        squares += data[cell] ** 2;
      product *= squares;
    }
    total += product;
  }
  return total / rows;
}

/** Jang's rule: lengthen the step after four falls of the loss in a row, and shorten it after two zigzags. */
function stepFactor(losses: number[]): number {
  const recent = losses.slice(-5);
  const moves = recent.slice(1).map((loss, i) => (loss < recent[i] ? 'v' : '^'));
  return { vvvv: 1.1, '^v^v': 0.9 }[moves.join('')] ?? 1;
}

/** The least-squares step on some rows, for any premises. It lasts until the enclosing `withScratch` ends. */
function leastSquares(grid: Grid, x: Matrix, terms: Matrix, residuals: Matrix, settings: AnfisSettings) {
  const rows = loadRows(grid, x, terms);
  const { features } = rows;
  const targets = kernelMatrix(features.rows, residuals.cols);
  targets.data.set(residuals.data);
  fuzzify(rows, initialPremises(grid, settings.overlap));
  const ridge = settings.alpha * meanSquaredLength(grid, features, Math.min(x.rows, 256));
  const problem = { grid, features, targets, ridge };
  const { primal } = cheaperForm({ rows: x.rows, inputs: x.cols, classes: residuals.cols }, settings);
  /** `gradient` is that of the loss, times half the number of rows. */
  return (premises: Matrix, backward: boolean): Fit & { gradient: Float64Array | null } =>
    withScratch(() => {
      fuzzify(rows, premises);
      const { consequents, errors, membershipGradients } = primal
        ? solvePrimal(problem)
        : solveDual(problem, landmarkCount(settings));
      // At the ridge solution, squared error plus penalty is −targets · errors.
      let loss = 0;
      for (let i = 0; i < residuals.data.length; i++) loss -= (residuals.data[i] * errors.data[i]) / x.rows;
      return {
        premises,
        consequents,
        loss,
        gradient: backward ? premiseGradient(rows, premises, membershipGradients()) : null,
      };
    });
}

/** Hybrid learning. Each of the settings gets the best fit up to the epoch at which it would have stopped. */
function learn(
  solve: ReturnType<typeof leastSquares>,
  start: Matrix,
  chain: readonly AnfisSettings[],
  context: FitContext,
) {
  const results = new Map<AnfisSettings, Fit>();
  const losses: number[] = [];
  const bestLosses: number[] = [];
  let [premises, distance] = [start, chain[0].rate];
  let best: Fit | undefined;
  for (let epoch = 0, open = chain; ; epoch++) {
    context.checkTime();
    const { gradient, ...fit } = solve(
      premises,
      open.some(({ epochs }) => epochs > epoch),
    );
    if (!best || fit.loss < best.loss) best = fit;
    losses.push(fit.loss);
    context.record?.('descent', epoch, fit.loss);
    bestLosses.push(best.loss);
    const gain = epoch < PATIENCE ? Number.POSITIVE_INFINITY : bestLosses[epoch - PATIENCE] - best.loss;
    for (const settings of open) results.set(settings, best);
    open = open.filter(({ epochs, tolerance }) => epochs > epoch && gain >= tolerance);
    if (!gradient || open.length === 0) return chain.map((settings) => results.get(settings) as Fit);
    distance *= stepFactor(losses);
    premises = stepPremises(premises, gradient, distance);
  }
}

/** The settings of a chain differ only in their epochs and tolerance. */
export function fitAnfis(examples: Examples, chain: readonly AnfisSettings[], context: FitContext): AnfisState[] {
  const [settings] = chain;
  const { functions, shape, sample, landmarks } = settings;
  const order = range(examples.x.rows);
  if (order.length > Math.min(sample, landmarks)) context.random('landmarks').shuffle(order);
  const x = takeRows(examples.x, order);
  const targets = takeRows(targetsOf(examples), order);
  const standardizer = fitStandardizer(x);
  const terms = termsOf(standardizer, x);
  const shared = fitShared(terms, targets);
  const residuals = addTo(targets, multiply(terms, shared), -1);
  const axes = leadingInputs(shared, settings.premises).map((input) => axisOf(standardizer, input));
  const grid = { standardizer, axes, functions, shape };
  const solverOn = (rows: number) =>
    leastSquares(grid, firstRows(x, rows), firstRows(terms, rows), firstRows(residuals, rows), settings);

  const fits = withScratch(() => {
    const onSample = learn(solverOn(Math.min(sample, x.rows)), initialPremises(grid, settings.overlap), chain, context);
    if (x.rows <= sample) return onSample;
    const solve = solverOn(x.rows);
    const refits = new Map<Fit, Fit>();
    for (const fit of new Set(onSample)) {
      context.checkTime();
      refits.set(fit, solve(fit.premises, false));
    }
    return onSample.map((fit) => refits.get(fit) as Fit);
  });
  return fits.map(({ premises, consequents }) => ({
    grid,
    premises,
    shared,
    consequents,
    grades: examples.classes > 0,
  }));
}

export function anfisCost(shape: Shape, chain: readonly AnfisSettings[]): number {
  const [settings] = chain;
  const limits = new Set(chain.map(({ epochs }) => epochs));
  const { solveCost, backwardCost } = cheaperForm({ ...shape, rows: Math.min(shape.rows, settings.sample) }, settings);
  const refits = shape.rows > settings.sample ? limits.size * cheaperForm(shape, settings).solveCost : 0;
  const preparation = 0.2 + shape.rows * (4e-4 + shape.inputs * 6e-5);
  return preparation + solveCost + Math.max(...limits) * (solveCost + backwardCost) + refits;
}
