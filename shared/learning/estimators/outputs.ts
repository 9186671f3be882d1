import { type Matrix, zeros } from '../../numerics/matrix.ts';
import type { Examples } from './family.ts';

/** The log-probability of a grade that no row had: below any other, yet finite. */
export const LOG_ZERO = -1e300;

/** What a model's outputs should be: one column of ratings, or a 0/1 column per grade. */
export function targetsOf({ y, classes }: Examples): Matrix {
  if (classes === 0) return { rows: y.length, cols: 1, data: y };
  const targets = zeros(y.length, classes);
  for (let i = 0; i < y.length; i++) targets.data[i * classes + y[i]] = 1;
  return targets;
}

/** Turns each row of logits into probabilities, in place. */
export function softmax(logits: Matrix): Matrix {
  const { cols, data } = logits;
  for (let start = 0; start < data.length; start += cols) {
    let largest = data[start];
    for (let k = start + 1; k < start + cols; k++) if (data[k] > largest) largest = data[k];
    let total = 0;
    for (let k = start; k < start + cols; k++) {
      data[k] = Math.exp(data[k] - largest);
      total += data[k];
    }
    for (let k = start; k < start + cols; k++) data[k] /= total;
  }
  return logits;
}

/** The mean of several models' predictions, given their outputs: ratings, or logits of grades. */
export function meanPrediction(outputs: Matrix[], grades: boolean): Matrix {
  const mean = zeros(outputs[0].rows, outputs[0].cols);
  for (const output of outputs) {
    const { data } = grades ? softmax(output) : output;
    for (let i = 0; i < data.length; i++) mean.data[i] += data[i] / outputs.length;
  }
  return mean;
}
