import { MAX_CACHED_DISTANCES } from '../../../numerics/kernels/svm.ts';
import { sum } from '../../../numerics/stats.ts';
import type { Shape } from '../family.ts';
import { between, whole } from '../settings.ts';

export type Choice = {
  C: number;
  /** The kernel is exp(−gamma · the mean squared difference of the standardized inputs). */
  gamma: number;
};

export type SolverSettings = {
  /** Errors within this many standard deviations of the rating cost nothing. */
  epsilon: number;
  /** The largest violation of the optimality conditions at which the solver may stop. */
  tolerance: number;
  /** Folds that calibrate the probabilities of grades; with 1, they are shares of the machines' votes. */
  folds: number;
  /** Larger training sets are sampled down to this. */
  rows: number;
};

export const SOLVER_DEFAULTS: SolverSettings = { epsilon: 0.1, tolerance: 0.001, folds: 3, rows: 4000 };

export const SOLVER_SETTINGS = {
  epsilon: between(0, 10),
  tolerance: between(1e-5, 1),
  folds: whole(1, 10),
  rows: whole(10, 100_000),
};

/** Stopping here changes a prediction far less than its own error. */
export const QUICK_TOLERANCE = 0.1;

/** For the standard search. On few rows each one matters more, and precision costs little. */
export const toleranceFor = (rows: number) => (rows > 1000 ? QUICK_TOLERANCE : rows > 250 ? 0.05 : 0.02);

/** Milliseconds to fit these choices together and predict a quarter as many rows. */
export function machinesCost(shape: Shape, settings: SolverSettings, choices: readonly Choice[]): number {
  const { inputs, classes } = shape;
  const rows = Math.min(shape.rows, settings.rows);
  const supportShare = classes ? 0.6 : Math.max(0.1, Math.exp(-2.5 * settings.epsilon));
  const widths = new Set(choices.map(({ gamma }) => gamma)).size;
  const strictness = (QUICK_TOLERANCE / settings.tolerance) ** 0.35;
  const steps = sum(choices.map(({ C, gamma }) => 0.2 + 0.25 * strictness * Math.sqrt(C * gamma)));
  const distances = 0.15 * inputs * (rows > MAX_CACHED_DISTANCES ? widths : 1);
  const solving = (rows + 100) * (distances + 0.8 * widths + steps * (classes ? 0.4 * classes * settings.folds : 1));
  const predicting = (shape.rows / 4) * (0.12 * inputs + 0.7 * widths + 0.15 * choices.length);
  const calibrating = 250 * Math.max(0, classes - 1) * choices.length;
  return 1e-6 * rows * (supportShare * (solving + predicting) + calibrating);
}
