import {
  ACTIVATIONS,
  outputsOf,
  type Perceptron,
  type Trainer,
  withTrainer,
} from '../../../numerics/kernels/descent.ts';
import type { Matrix } from '../../../numerics/matrix.ts';
import type { Random } from '../../../numerics/random.ts';
import type { Examples, FitContext, Shape } from '../family.ts';
import { meanPrediction, targetsOf } from '../outputs.ts';
import { oneOf, whole } from '../settings.ts';
import { fitStandardizer, type Standardizer, standardize } from '../standardize.ts';
import { DESCENT_ALLOWED, type DescentSettings, descentOf, schedule } from './descent.ts';

export type NetworkSettings = DescentSettings & {
  /** Units in the first hidden layer, and in the second; 0 for no second layer. */
  hidden: number;
  hidden2: number;
  activation: string;
  /** How many networks are trained and averaged. */
  nets: number;
  weights: string;
};

export interface NetworkState {
  standardizer: Standardizer;
  perceptron: Perceptron;
  nets: Float32Array[];
  grades: boolean;
}

/** Picks a network's first weights, each as a share (within ±1) of its limit. */
export type Initializer = (limits: Float32Array, trainer: Trainer, random: Random) => ArrayLike<number>;

export const NETWORK_DEFAULTS: NetworkSettings = {
  hidden: 16,
  hidden2: 0,
  activation: 'tanh',
  nets: 1,
  weights: 'free',
  optimizer: 'adam',
  rate: 0.03,
  alpha: 3,
  epochs: 100,
  batch: 32,
};

/** The HMIPSO paper's network: one hidden layer, and gradient descent with neither a penalty nor adaptive steps. */
export const PLAIN_NETWORK: NetworkSettings = {
  ...NETWORK_DEFAULTS,
  activation: 'sigmoid',
  optimizer: 'momentum',
  rate: 0.01,
  alpha: 0,
};

export const NETWORK_ALLOWED = {
  ...DESCENT_ALLOWED,
  hidden: whole(1, 1024),
  hidden2: whole(0, 1024),
  activation: oneOf(...ACTIVATIONS),
  nets: whole(1, 100),
  weights: oneOf('free', 'non-negative'),
};

/** What the standard search tries, in all five families, so that they differ only in their first weights. */
export function standardNetworks(shape: Shape): NetworkSettings[] {
  const guesses: Partial<NetworkSettings>[] = [
    { activation: 'relu' },
    { activation: 'tanh', alpha: 8 },
    { activation: 'relu', alpha: 0.7 },
    { activation: 'relu', nets: 3 },
    { activation: 'tanh', hidden: 32, alpha: 2 },
    { activation: 'relu', hidden2: 10, alpha: 6, nets: 2 },
  ];
  return guesses.map((guess) => ({ ...NETWORK_DEFAULTS, ...schedule(shape), ...guess }));
}

const hiddenOf = ({ hidden, hidden2 }: NetworkSettings) => (hidden2 ? [hidden, hidden2] : [hidden]);

/** Each layer's inputs and units. */
function layersOf(inputs: number, outputs: number, hidden: number[]): [number, number][] {
  const sizes = [inputs, ...hidden, outputs];
  return sizes.slice(1).map((units, layer) => [sizes[layer], units]);
}

const countWeights = (layers: [number, number][]) =>
  layers.reduce((sum, [below, units]) => sum + (below + 1) * units, 0);

export function weightCount({ inputs, classes }: Shape, settings: NetworkSettings): number {
  return countWeights(layersOf(inputs, classes || 1, hiddenOf(settings)));
}

/** Milliseconds to pass one row forward and back. */
export function passCost(shape: Shape, settings: NetworkSettings): number {
  return 1.5e-5 + 1.5e-7 * weightCount(shape, settings) + 1.8e-6 * (settings.hidden + settings.hidden2);
}

export function networkCost(shape: Shape, settings: NetworkSettings): number {
  return (
    0.1 +
    shape.rows * (1e-4 + 2e-5 * shape.inputs) +
    settings.nets * (0.05 + settings.epochs * shape.rows * passCost(shape, settings))
  );
}

/** Glorot's limit on each weight's first value, and its penalty. Biases have no penalty. */
function describeWeights(layers: [number, number][], penalty: number) {
  const limits = new Float32Array(countWeights(layers));
  const penalties = new Float32Array(limits.length).fill(penalty);
  let start = 0;
  for (const [below, units] of layers) {
    limits.fill(Math.sqrt(6 / (below + units)), start);
    for (let unit = 0; unit < units; unit++, start += below + 1) penalties[start + below] = 0;
  }
  return { limits, penalties };
}

export function scaleBy(limits: Float32Array, shares: ArrayLike<number>): Float32Array {
  const weights = new Float32Array(limits.length);
  for (let w = 0; w < limits.length; w++) weights[w] = limits[w] * shares[w];
  return weights;
}

export function fitNetwork(
  examples: Examples,
  settings: NetworkSettings,
  context: FitContext,
  initialize: Initializer,
  hidden = hiddenOf(settings),
): NetworkState {
  const { activation, alpha, batch } = settings;
  const standardizer = fitStandardizer(examples.x);
  const x = standardize(standardizer, examples.x);
  const targets = targetsOf(examples);
  const perceptron = { hidden, activation, outputs: targets.cols };
  const { limits, penalties } = describeWeights(layersOf(x.cols, targets.cols, hidden), alpha / x.rows);
  const descent = { ...descentOf(settings), penalties, monotone: settings.weights !== 'free' };
  const random = context.random('network');
  const nets = withTrainer(perceptron, { x, targets, batch }, (trainer) =>
    Array.from({ length: settings.nets }, () => {
      const start = scaleBy(limits, initialize(limits, trainer, random));
      return trainer.descend({ ...descent, start }, random, context);
    }),
  );
  return { standardizer, perceptron, nets, grades: examples.classes > 0 };
}

export function predictNetwork({ standardizer, perceptron, nets, grades }: NetworkState, x: Matrix): Matrix {
  return meanPrediction(outputsOf(perceptron, nets, standardize(standardizer, x)), grades);
}
