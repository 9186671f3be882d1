import type { FitContext } from '../fit-context.ts';
import type { Matrix } from '../matrix.ts';
import type { Random } from '../random.ts';
import code from './generated/descent.ts';
import { f32, f64, i32, kernels, withScratch } from './memory.ts';

const kernel = kernels<{
  seedRandom(seed: number): void;
  setPerceptron(sizes: number, layers: number, activation: number, work: number): void;
  setRuleLayer(rules: number, inputs: number, outputs: number, terms: number, work: number): void;
  setTable(table: number, rows: number, terms: number, outputs: number, fuzzy: boolean): void;
  setBatches(order: number, lines: number, size: number): void;
  setDescent(arrays: number, count: number, adam: boolean, monotone: boolean): void;
  fillTable(x: number, inputs: number, targets: number): void;
  predict(weights: number, result: number, count: number, firing: boolean): void;
  squaredError(weights: number, count: number): number;
  shuffle(): void;
  descend(rate: number, from: number, to: number, epochs: number): void;
}>(code);

/** In the order of assembly/descent/perceptron.ts. A ramp is the identity, cut off at ±1. */
export const ACTIVATIONS = ['tanh', 'sigmoid', 'relu', 'ramp'];

export interface Perceptron {
  hidden: number[];
  activation: string;
  outputs: number;
}

export interface RuleLayer {
  rules: number;
  /** Whether consequents are linear in the inputs, or constants. */
  linear: boolean;
  outputs: number;
}

/** More than one output means logits of grades. The files in assembly/descent give the order of the weights. */
type Architecture = Perceptron | RuleLayer;

interface Descent {
  start: ArrayLike<number>;
  /** Half of penalty · (weight − anchor)² is added to the mean loss, for each weight. */
  penalties: ArrayLike<number>;
  anchors?: ArrayLike<number>;
  adam: boolean;
  rate: number;
  epochs: number;
  /** For a perceptron: keep it increasing in every input. */
  monotone?: boolean;
}

export interface Trainer {
  /** Mean squared error on a fixed random sample of at most `rows` rows. Valid until the next `descend`. */
  errorOnSample(rows: number, random: Random): (weights: ArrayLike<number>) => number;
  descend(descent: Descent, random: Random, context: FitContext): Float32Array;
}

const PREDICTION_BATCH = 64;
/** Rows times weights between two checks of the time limit: some tens of milliseconds. */
const WORK_PER_CALL = 2e8;

const RECORDED_POINTS = 100;

const roundUp = (value: number, unit: number) => Math.ceil(value / unit) * unit;

/** Hands the model and its rows to the kernel, which holds one of each at a time. */
function load(model: Architecture, x: Matrix, batch: number, targets?: Matrix): void {
  const { rows, cols } = x;
  const { outputs } = model;
  const fuzzy = 'rules' in model;
  const terms = (fuzzy ? 2 * cols : cols) + 1;
  const width = roundUp(terms + outputs, 4);
  const span = roundUp(batch, 8);
  if (fuzzy) {
    const work = f32(model.rules * (terms + (2 + outputs) * span) + 4);
    kernel().setRuleLayer(model.rules, cols, outputs, model.linear ? cols + 1 : 1, work.byteOffset);
  } else {
    const work = f32(2 * span * model.hidden.reduce((lines, units) => lines + units + 1, 0));
    const sizes = i32([cols, ...model.hidden, outputs]);
    kernel().setPerceptron(sizes.byteOffset, sizes.length - 1, ACTIVATIONS.indexOf(model.activation), work.byteOffset);
  }
  kernel().setTable(f32((rows + 1) * width).byteOffset, rows, terms, outputs, fuzzy);
  kernel().setBatches(i32(rows).byteOffset, f32((width + outputs) * span).byteOffset, batch);
  withScratch(() => kernel().fillTable(f64(x.data).byteOffset, cols, targets ? f64(targets.data).byteOffset : 0));
}

function predict(model: Architecture, weightSets: Float32Array[], x: Matrix, cols: number, firing: boolean): Matrix[] {
  return withScratch(() => {
    load(model, x, PREDICTION_BATCH);
    const result = f64(x.rows * cols);
    return weightSets.map((weights) => {
      kernel().predict(f32(weights).byteOffset, result.byteOffset, cols, firing);
      return { rows: x.rows, cols, data: result.slice() };
    });
  });
}

/** The outputs under each set of weights. */
export function outputsOf(model: Architecture, weightSets: Float32Array[], x: Matrix): Matrix[] {
  return predict(model, weightSets, x, model.outputs, false);
}

/** Each row's normalized firing strengths. */
export function firingStrengths(model: RuleLayer, weights: Float32Array, x: Matrix): Matrix {
  return predict(model, [weights], x, model.rules, true)[0];
}

function errorOnSample(rows: number, random: Random): (weights: ArrayLike<number>) => number {
  kernel().seedRandom(random.below(2 ** 31));
  kernel().shuffle();
  return (weights) => withScratch(() => kernel().squaredError(f32(weights).byteOffset, rows));
}

function descend(rows: number, descent: Descent, random: Random, context: FitContext): Float32Array {
  const { start, penalties, anchors = [], adam, rate, epochs, monotone = false } = descent;
  return withScratch(() => {
    const stride = roundUp(start.length, 4);
    const arrays = f32(6 * stride);
    for (const [position, values] of [start, anchors, penalties].entries()) arrays.set(values, position * stride);
    kernel().setDescent(arrays.byteOffset, start.length, adam, monotone);
    kernel().seedRandom(random.below(2 ** 31));
    const record = (epoch: number) =>
      context.record?.('descent', epoch, kernel().squaredError(arrays.byteOffset, rows));
    const perCall = Math.ceil(context.record ? epochs / RECORDED_POINTS : WORK_PER_CALL / (rows * (stride + 100)));
    record(0);
    for (let epoch = 0; epoch < epochs && Number.isFinite(arrays[start.length - 1]); epoch += perCall) {
      context.checkTime();
      const until = Math.min(epochs, epoch + perCall);
      kernel().descend(rate, epoch, until, epochs);
      record(until);
    }
    return arrays.slice(0, start.length);
  });
}

/** Calls `work` with a trainer for these rows, in even batches of at most about `batch`. `work` may not predict. */
export function withTrainer<Result>(
  model: Architecture,
  { x, targets, batch }: { x: Matrix; targets: Matrix; batch: number },
  work: (trainer: Trainer) => Result,
): Result {
  return withScratch(() => {
    load(model, x, Math.min(x.rows, roundUp(x.rows / Math.ceil(x.rows / batch), 8)), targets);
    return work({
      errorOnSample: (rows, random) => errorOnSample(Math.min(rows, x.rows), random),
      descend: (descent, random, context) => descend(x.rows, descent, random, context),
    });
  });
}
