/** A multilayer perceptron on a batch. Each layer's weights are units × (inputs + 1), the bias last. */

import { constantVector } from '../lib/constant';
import { exp32 } from '../lib/exp';
import { at, copy, get, set } from '../lib/vector';
import { combine, correlate, line, span } from './batch';

enum Activation {
  Tanh = 0,
  Sigmoid = 1,
  Relu = 2,
  Ramp = 3,
}

/** i32: the inputs, the units of each hidden layer, the outputs. */
let sizes: usize = 0;
let layers: i32 = 0;
let activation: i32 = 0;
/** Each hidden layer's lines and a line of ones; then the errors, laid out likewise. */
let hidden: usize = 0;
let hiddenLines: i32 = 0;

export function setPerceptron(sizesAt: usize, layerCount: i32, kind: i32, hiddenAt: usize): void {
  sizes = sizesAt;
  layers = layerCount;
  activation = kind;
  hidden = hiddenAt;
  hiddenLines = 0;
  for (let layer = 1; layer < layers; layer++) hiddenLines += get<i32>(sizes, layer) + 1;
}

function activate(from: usize, to: usize): void {
  const one = constantVector<f32>(1);
  if (activation >= Activation.Relu) {
    const low = f32x4.splat(activation === Activation.Relu ? 0 : -1);
    const high = f32x4.splat(activation === Activation.Relu ? Infinity : 1);
    for (let cell = from; cell < to; cell += 16) v128.store(cell, f32x4.pmin(f32x4.pmax(v128.load(cell), low), high));
    return;
  }
  // tanh z = 1 − 2 / (1 + e²ᶻ), and the sigmoid is 1 − 1 / (1 + eᶻ).
  const gain = f32x4.splat(activation === Activation.Tanh ? 2 : 1);
  for (let cell = from; cell < to; cell += 16) {
    const growth = inline.always(exp32(f32x4.mul(gain, v128.load(cell))));
    v128.store(cell, f32x4.sub(one, f32x4.div(gain, f32x4.add(one, growth))));
  }
}

/** The activation's derivative, from its value. */
function slope(value: v128, kind: i32, one: v128): v128 {
  if (kind === Activation.Tanh) return f32x4.sub(one, f32x4.mul(value, value));
  if (kind === Activation.Sigmoid) return f32x4.mul(value, f32x4.sub(one, value));
  return v128.and(one, kind === Activation.Relu ? f32x4.gt(value, f32x4.splat(0)) : f32x4.lt(f32x4.abs(value), one));
}

export function perceptronForward(weights: usize, inputs: usize, outputs: usize): void {
  let below = inputs;
  let above = hidden;
  for (let layer = 1; layer <= layers; layer++) {
    const terms = get<i32>(sizes, layer - 1) + 1;
    const units = get<i32>(sizes, layer);
    combine(layer === layers ? outputs : above, units, weights, terms, 1, below, terms);
    if (layer === layers) return;
    activate(above, line(above, units));
    copy<f32>(line(above, units), line(below, terms - 1), span);
    weights = at<f32>(weights, units * terms);
    below = above;
    above = line(above, units + 1);
  }
}

/** Back-propagates the outputs' errors. `count` is the number of weights. */
export function perceptronBackward(weights: usize, count: i32, inputs: usize, errors: usize, gradient: usize): void {
  const toErrors = line(0, hiddenLines);
  const kind = activation;
  const one = constantVector<f32>(1);
  let below = line(hidden, hiddenLines);
  for (let layer = layers; layer >= 1; layer--) {
    const terms = get<i32>(sizes, layer - 1) + 1;
    const units = get<i32>(sizes, layer);
    count -= units * terms;
    below = layer === 1 ? inputs : line(below, -terms);
    correlate(at<f32>(gradient, count), errors, units, below, terms);
    if (layer === 1) return;
    combine(below + toErrors, terms - 1, at<f32>(weights, count), 1, terms, errors, units);
    errors = below + toErrors;
    for (let cell = below, end = line(below, terms - 1); cell < end; cell += 16) {
      v128.store(
        cell + toErrors,
        f32x4.mul(v128.load(cell + toErrors), inline.always(slope(v128.load(cell), kind, one))),
      );
    }
  }
}

/** Makes every weight but the biases non-negative, and each output's weights at least those of the one before. */
export function keepIncreasing(weights: usize): void {
  for (let layer = 1; layer <= layers; layer++) {
    const terms = get<i32>(sizes, layer - 1) + 1;
    for (let unit = 0; unit < get<i32>(sizes, layer); unit++, weights = at<f32>(weights, terms)) {
      for (let k = 0; k < terms - 1; k++) {
        const least: f32 = layer === layers && unit > 0 ? get<f32>(weights, k - terms) : 0;
        if (get<f32>(weights, k) < least) set<f32>(weights, k, least);
      }
    }
  }
}
