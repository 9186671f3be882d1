import { call } from '../../../numerics/kernels/anfis.ts';
import { kernelMatrix } from '../../../numerics/kernels/memory.ts';
import { type Matrix, zeros } from '../../../numerics/matrix.ts';
import { clamp } from '../../../numerics/stats.ts';
import { type Standardizer, standardize } from '../standardize.ts';

export const SHAPES = ['gaussian', 'triangular', 'trapezoidal'];

/** A grid over some of the inputs. Each one's membership functions live on 0–1, from `low` to `low + span`. */
export interface Grid {
  standardizer: Standardizer;
  axes: { input: number; low: number; span: number }[];
  functions: number;
  shape: string;
}

/** Rows as the kernels see them; see assembly/anfis/memberships.ts. */
export interface Rows {
  /** Where each row lies on each axis. */
  positions: Matrix;
  features: Matrix;
  totals: Matrix;
}

/** The grid covers an input's range, up to this many standard deviations from its mean. */
const REACH = 2.5;
/** The least σ, and the least run of a slope. */
const MIN_WIDTH = 0.01;

const cornersOf = ({ shape }: Grid) => 2 + SHAPES.indexOf(shape);
export const termCount = ({ standardizer }: Grid) => standardizer.centres.length + 1;
export const ruleCount = ({ functions, axes }: Grid) => functions ** axes.length;

export function axisOf({ centres, scales }: Standardizer, input: number): Grid['axes'][number] {
  const reach = REACH / scales[input];
  const low = Math.max(0, centres[input] - reach);
  return { input, low, span: Math.min(1, centres[input] + reach) - low };
}

/** Evenly spaced functions, a row each. At an `overlap` of 1, neighbours cross at one half. */
export function initialPremises(grid: Grid, overlap: number): Matrix {
  const { axes, functions, shape } = grid;
  const spacing = 1 / (functions - 1);
  const reach = overlap * spacing;
  const premises = zeros(axes.length * functions, cornersOf(grid));
  const offsets = shape === 'triangular' ? [-1, 0, 1] : [-0.8, -0.2, 0.2, 0.8];
  for (let row = 0; row < premises.rows; row++) {
    const centre = (row % functions) * spacing;
    const parameters =
      shape === 'gaussian'
        ? [centre, reach / Math.sqrt(8 * Math.LN2)]
        : offsets.map((offset) => centre + offset * reach);
    premises.data.set(parameters, row * premises.cols);
  }
  return premises;
}

/** Moves the premises `distance` against the gradient, keeping widths positive and corners in order. */
export function stepPremises(premises: Matrix, gradient: Float64Array, distance: number): Matrix {
  const length = Math.sqrt(gradient.reduce((squares, slope) => squares + slope * slope, 0)) || 1;
  const data = premises.data.map((value, p) => value - (distance * gradient[p]) / length);
  for (let p = 0; p < data.length; p++) {
    if (p % premises.cols > 0) data[p] = Math.max(data[p], (premises.cols === 2 ? 0 : data[p - 1]) + MIN_WIDTH);
  }
  return { ...premises, data };
}

/** The consequents' terms: the standardized inputs, scaled to weigh as much together as the constant 1 after them. */
export function termsOf(standardizer: Standardizer, x: Matrix): Matrix {
  const { rows, cols, data } = standardize(standardizer, x);
  const terms = zeros(rows, cols + 1);
  const cells = terms.data.fill(1);
  const scale = 1 / Math.sqrt(cols);
  for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) cells[i * (cols + 1) + j] = scale * data[i * cols + j];
  return terms;
}

export const positionOn = ({ low, span }: Grid['axes'][number], value: number) => clamp((value - low) / span, 0, 1);

/** Points the kernels at this grid. */
export function useGrid(grid: Grid): void {
  call('setPartition', grid.axes.length, grid.functions, cornersOf(grid), termCount(grid));
}

/** Puts rows in the kernels' memory. Rows whose terms are all 0, which count for nothing, pad them to a multiple of 8. */
export function loadRows(grid: Grid, x: Matrix, terms: Matrix): Rows {
  const { axes, functions } = grid;
  const count = (x.rows + 7) & ~7;
  const positions = kernelMatrix(count, axes.length);
  const features = kernelMatrix(count, axes.length * functions + terms.cols);
  for (let i = 0; i < x.rows; i++) {
    for (let j = 0; j < axes.length; j++) {
      positions.data[i * axes.length + j] = positionOn(axes[j], x.data[i * x.cols + axes[j].input]);
    }
    const start = (i + 1) * features.cols - terms.cols;
    for (let t = 0; t < terms.cols; t++) features.data[start + t] = terms.data[i * terms.cols + t];
  }
  useGrid(grid);
  return { positions, features, totals: kernelMatrix(count, axes.length) };
}

/** Brings the rows' memberships up to date with these premises. */
export function fuzzify({ positions, features, totals }: Rows, premises: Matrix): void {
  call('fuzzify', features, totals, positions, positions.rows, premises);
}

/** Derivatives by the premises, from those by each row's memberships. */
export function premiseGradient(
  { positions, features, totals }: Rows,
  premises: Matrix,
  membershipGradients: Matrix,
): Float64Array {
  const gradient = kernelMatrix(premises.rows, premises.cols);
  call('addPremiseGradient', gradient, membershipGradients, features, totals, positions, positions.rows, premises);
  return gradient.data.slice();
}
