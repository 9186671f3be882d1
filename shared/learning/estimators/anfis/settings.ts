import type { Shape } from '../family.ts';
import { between, oneOf, whole } from '../settings.ts';
import { pairsOf } from './consequents.ts';
import { SHAPES } from './partition.ts';

/** What fixes a grid partition and its least-squares step. */
export type GridSettings = {
  functions: number;
  shape: string;
  /** The functions' first width, as a multiple of that at which neighbours cross at one half. */
  overlap: number;
  /** The most inputs that are partitioned. The consequents use them all. */
  premises: number;
  /** The ridge penalty, relative to the mean squared length of a row of the design matrix. */
  alpha: number;
  /** The most rows that carry a weight in the dual form. */
  landmarks: number;
};

export type AnfisSettings = GridSettings & {
  /** The length of the first step of the premises. */
  rate: number;
  epochs: number;
  tolerance: number;
  /** The most rows from which the premises learn. */
  sample: number;
};

export const GRID_DEFAULTS: GridSettings = {
  functions: 2,
  shape: 'gaussian',
  overlap: 1,
  premises: 5,
  alpha: 1,
  landmarks: 1200,
};

/** A product of many more memberships could underflow. */
export const MAX_PREMISES = 40;

export const GRID_ALLOWED = {
  functions: whole(2, 9),
  shape: oneOf(...SHAPES),
  overlap: between(0.1, 20),
  premises: whole(1, MAX_PREMISES),
  alpha: between(1e-12, 1e6),
  landmarks: whole(8, 2500),
};

export const landmarkCount = ({ landmarks }: GridSettings) => (landmarks + 7) & ~7;

const MS_PER_OPERATION = 8e-8;

/** Milliseconds for one least-squares step, and for one backward pass, in whichever form is cheaper. */
export function cheaperForm({ rows, inputs, classes }: Shape, settings: GridSettings) {
  const { functions } = settings;
  const premises = Math.min(inputs, settings.premises);
  const [terms, rules, degrees] = [inputs + 1, functions ** premises, functions * premises];
  const unknowns = rules * terms;
  const pass = rows * (unknowns * (classes || 1) * 6 + rules * 40);
  const moments = rows * pairsOf(functions) ** premises * (2 * pairsOf(terms) + 8);
  const primalWork = moments + unknowns ** 3 / 3 + 40 * unknowns ** 2 + 2 * pass;

  const count = Math.min(rows, landmarkCount(settings));
  const cell = 2.5 * (degrees + premises + terms) + 30;
  const dualWork = count ** 3 / 3 + rows * count * (count < rows ? cell + count : cell / 2 + 40);

  const primal = primalWork <= dualWork;
  const backward = primal || 2 * rules <= count ? pass : rows * count * (5 * degrees + 14 * premises + 10);
  return {
    primal,
    solveCost: 0.1 + MS_PER_OPERATION * (Math.min(primalWork, dualWork) + 120 * rows * degrees),
    backwardCost: 0.05 + MS_PER_OPERATION * (backward + 80 * rows * degrees),
  };
}
