/** Mini-batch gradient descent on squared error or cross-entropy, for the perceptron and the rule layer. */
import { gather, line, normalizeExponentials, span } from './descent/batch';
import { keepIncreasing, perceptronBackward, perceptronForward } from './descent/perceptron';
import { rulesBackward, rulesForward, strengthLines } from './descent/rule-layer';
import { constantVector } from './lib/constant';
import { uniform } from './lib/random';
import { addProduct, at, get, set, sumLanes } from './lib/vector';

export { setPerceptron } from './descent/perceptron';
export { setRuleLayer } from './descent/rule-layer';
export { seedRandom } from './lib/random';

/** (rows + 1) × width. A row holds its terms, the last of which is 1, then its targets. The extra row is all 0. */
let table: usize = 0;
let rows: i32 = 0;
let width: i32 = 0;
let terms: i32 = 0;
let outputs: i32 = 0;
let fuzzy: bool = false;
/** i32: the rows, in the order in which they are visited. */
let order: usize = 0;
/** The table's columns for one batch, then the outputs. */
let lines: usize = 0;
let batch: i32 = 0;

export function setTable(tableAt: usize, rowCount: i32, termCount: i32, outputCount: i32, ruleLayer: bool): void {
  table = tableAt;
  rows = rowCount;
  terms = termCount;
  outputs = outputCount;
  width = (terms + outputs + 3) & ~3;
  fuzzy = ruleLayer;
}

export function setBatches(orderAt: usize, linesAt: usize, size: i32): void {
  order = orderAt;
  lines = linesAt;
  batch = size;
  for (let i = 0; i < rows; i++) set<i32>(order, i, i);
}

/** Fills the table from f64 inputs and, unless `targets` is 0, targets. */
export function fillTable(x: usize, inputs: i32, targets: usize): void {
  for (let i = 0; i < rows; i++) {
    const row = at<f32>(table, i * width);
    for (let j = 0; j < inputs; j++) {
      const value = f32(get<f64>(x, i * inputs + j));
      if (fuzzy) set<f32>(row, j, value * value);
      set<f32>(row, terms - 1 - inputs + j, value);
    }
    set<f32>(row, terms - 1, 1);
    for (let k = 0; targets && k < outputs; k++) set<f32>(row, terms + k, f32(get<f64>(targets, i * outputs + k)));
  }
}

/** Runs the batch that starts at `first` in the order. Returns the outputs' lines: logits, for grades. */
function forward(weights: usize, first: i32, end: i32): usize {
  gather(lines, table, width, at<i32>(order, first), min(batch, end - first), rows);
  const out = line(lines, width);
  if (fuzzy) rulesForward(weights, lines, out);
  else perceptronForward(weights, lines, out);
  return out;
}

/** Turns outputs into errors, which are 0 in the spare lanes. Returns their sum of squares. */
function toErrors(out: usize): f32 {
  if (outputs > 1) normalizeExponentials(out, outputs);
  const ones = line(lines, terms - 1);
  let squares = f32x4.splat(0);
  for (let k = 0, target = line(lines, terms); k < outputs; k++) {
    for (let i = 0; i < span << 2; i += 16, out += 16, target += 16) {
      const error = f32x4.mul(v128.load(ones + i), f32x4.sub(v128.load(out), v128.load(target)));
      v128.store(out, error);
      squares = addProduct<f32>(squares, error, error);
    }
  }
  return sumLanes<f32>(squares);
}

/** Writes `count` f64 for each row: its outputs, or its normalized firing strengths. */
export function predict(weights: usize, result: usize, count: i32, firing: bool): void {
  for (let first = 0; first < rows; first += batch) {
    const out = forward(weights, first, rows);
    const source = firing ? strengthLines() : out;
    for (let i = 0; i < min(batch, rows - first); i++) {
      for (let k = 0; k < count; k++)
        set<f64>(result, get<i32>(order, first + i) * count + k, get<f32>(line(source, k), i));
    }
  }
}

/** The mean squared error of the first `count` rows in the order. */
export function squaredError(weights: usize, count: i32): f64 {
  let total: f64 = 0;
  for (let first = 0; first < count; first += batch) total += toErrors(forward(weights, first, count));
  return total / count;
}

export function shuffle(): void {
  for (let i = rows - 1; i > 0; i--) {
    const j = min(i, i32(inline.always(uniform()) * f32(i + 1)));
    const swapped = get<i32>(order, i);
    set<i32>(order, i, get<i32>(order, j));
    set<i32>(order, j, swapped);
  }
}

const MOMENTUM: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;

let weightCount: i32 = 0;
/** Arrays of `weightCount` rounded up to 4: weights, anchors, penalties, gradient, and its two running moments. */
let arrays: usize = 0;
let adam: bool = false;
let increasing: bool = false;

export function setDescent(arraysAt: usize, count: i32, adaptive: bool, monotone: bool): void {
  arrays = arraysAt;
  weightCount = count;
  adam = adaptive;
  increasing = monotone;
}

/** Moves a running mean this share of the way to a fresh value, and returns it. */
function updateMean(cell: usize, fresh: v128, share: v128): v128 {
  const mean = addProduct<f32>(v128.load(cell), share, f32x4.sub(fresh, v128.load(cell)));
  v128.store(cell, mean);
  return mean;
}

/** One step of Adam (Kingma and Ba), or of plain descent with momentum. */
function update(rate: f32, bytes: usize): void {
  const perRow = f32x4.splat(1 / f32(batch));
  const stepSize = f32x4.splat(-rate);
  const toMean = constantVector<f32>(1 - MOMENTUM);
  const toSquare = constantVector<f32>(1 - SQUARE_DECAY);
  const epsilon = constantVector<f32>(1e-8);
  // Keeps the moments of an idle weight from decaying to subnormal numbers, which are slow.
  const floor = constantVector<f32>(1e-15);
  const adaptive = adam;
  for (let cell = arrays, end = arrays + bytes; cell < end; cell += 16) {
    const weight = v128.load(cell);
    let slope = addProduct<f32>(floor, v128.load(cell + 3 * bytes), perRow);
    slope = addProduct<f32>(slope, v128.load(cell + 2 * bytes), f32x4.sub(weight, v128.load(cell + bytes)));
    let step = inline.always(updateMean(cell + 4 * bytes, slope, toMean));
    if (adaptive) {
      const square = inline.always(updateMean(cell + 5 * bytes, f32x4.mul(slope, slope), toSquare));
      step = f32x4.div(step, f32x4.add(f32x4.sqrt(square), epsilon));
    }
    v128.store(cell, addProduct<f32>(weight, step, stepSize));
  }
}

/** Runs the epochs from `from` up to `to`. The rate falls in a straight line to 0 at the last of all `epochs`. */
export function descend(rate: f32, from: i32, to: i32, epochs: i32): void {
  const bytes = usize((weightCount + 3) & ~3) << 2;
  const perEpoch = (rows + batch - 1) / batch;
  let step = f32(from) * f32(perEpoch);
  for (let epoch = from; epoch < to; epoch++) {
    shuffle();
    for (let first = 0; first < rows; first += batch) {
      const errors = forward(arrays, first, rows);
      toErrors(errors);
      if (fuzzy) rulesBackward(arrays, lines, errors, arrays + 3 * bytes);
      else perceptronBackward(arrays, weightCount, lines, errors, arrays + 3 * bytes);
      let stepSize = rate * (1 - step / (f32(epochs) * f32(perEpoch)));
      step++;
      // The moments start at 0; these factors undo that, and are 1 after a while.
      if (step < 200) stepSize /= 1 - Mathf.pow(MOMENTUM, step);
      if (adam && step < 2000) stepSize *= sqrt<f32>(1 - Mathf.pow(SQUARE_DECAY, step));
      update(stepSize, bytes);
      if (increasing) keepIncreasing(arrays);
    }
  }
}
