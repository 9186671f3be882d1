/**
 * Takagi–Sugeno rules on a batch, each with its own Gaussian per input. The batch's lines are x², x and 1, in which
 * the logarithm of a firing strength is linear. The weights are the centres c (rules × inputs), the sharpnesses
 * s = 1 / σ (likewise), and the consequents (outputs × rules × terms), whose terms are x and 1, or 1 alone.
 */

import { addProduct, at, clear, get, set } from '../lib/vector';
import { combine, correlate, line, normalizeExponentials, span } from './batch';

let rules: i32 = 0;
let inputs: i32 = 0;
let outputs: i32 = 0;
let terms: i32 = 0;
/** rules × (2 · inputs + 1): the coefficients of the logarithms, and later their gradient. */
let quadratics: usize = 0;
/** Lines: the normalized firing strengths, their logarithms' errors, and each output's consequents. */
let strengths: usize = 0;

export function setRuleLayer(ruleCount: i32, inputCount: i32, outputCount: i32, termCount: i32, work: usize): void {
  rules = ruleCount;
  inputs = inputCount;
  outputs = outputCount;
  terms = termCount;
  quadratics = work;
  strengths = at<f32>(work, (rules * (2 * inputs + 1) + 3) & ~3);
}

/** −s²(x − c)² / 2, multiplied out. */
function expandPremises(weights: usize): void {
  const width = inputs;
  for (let rule = 0; rule < rules; rule++) {
    const quadratic = at<f32>(quadratics, rule * (2 * width + 1));
    const centres = at<f32>(weights, rule * width);
    const sharpnesses = at<f32>(centres, rules * width);
    let constant: f32 = 0;
    for (let j = 0; j < width; j++) {
      const c = get<f32>(centres, j);
      const precision = get<f32>(sharpnesses, j) * get<f32>(sharpnesses, j);
      set<f32>(quadratic, j, -0.5 * precision);
      set<f32>(quadratic, width + j, precision * c);
      constant += precision * c * c;
    }
    set<f32>(quadratic, 2 * width, -0.5 * constant);
  }
}

export function rulesForward(weights: usize, lines: usize, out: usize): void {
  const all = 2 * inputs + 1;
  const bytes = span << 2;
  expandPremises(weights);
  combine(strengths, rules, quadratics, all, 1, lines, all);
  normalizeExponentials(strengths, rules);
  let consequent = line(strengths, 2 * rules);
  combine(consequent, outputs * rules, at<f32>(weights, 2 * rules * inputs), terms, 1, line(lines, all - terms), terms);
  clear<f32>(out, outputs * span);
  for (let k = 0; k < outputs; k++, out += bytes) {
    for (let rule = 0, strength = strengths; rule < rules; rule++) {
      for (let i = 0; i < bytes; i += 16, strength += 16, consequent += 16) {
        v128.store(out + i, addProduct<f32>(v128.load(out + i), v128.load(strength), v128.load(consequent)));
      }
    }
  }
}

/** Leaves each consequent's error in its place, and the error of each strength's logarithm. */
function backpropagateToRules(errors: usize): void {
  const bytes = span << 2;
  const stack = rules * bytes;
  for (let i = 0; i < bytes; i += 16) {
    const end = strengths + stack;
    let average = f32x4.splat(0);
    for (let cell = strengths + i; cell < end; cell += bytes) {
      const strength = v128.load(cell);
      let upstream = f32x4.splat(0);
      for (let k = 0; k < outputs; k++) {
        const error = v128.load(errors + k * bytes + i);
        upstream = addProduct<f32>(upstream, error, v128.load(cell + (2 + k) * stack));
        v128.store(cell + (2 + k) * stack, f32x4.mul(error, strength));
      }
      v128.store(cell + stack, upstream);
      average = addProduct<f32>(average, strength, upstream);
    }
    for (let cell = strengths + i; cell < end; cell += bytes) {
      v128.store(cell + stack, f32x4.mul(v128.load(cell), f32x4.sub(v128.load(cell + stack), average)));
    }
  }
}

export function rulesBackward(weights: usize, lines: usize, errors: usize, gradient: usize): void {
  const width = inputs;
  const all = 2 * width + 1;
  const premises = rules * width;
  backpropagateToRules(errors);
  correlate(
    at<f32>(gradient, 2 * premises),
    line(strengths, 2 * rules),
    outputs * rules,
    line(lines, all - terms),
    terms,
  );
  correlate(quadratics, line(strengths, rules), rules, lines, all);
  for (let rule = 0; rule < rules; rule++) {
    const sums = at<f32>(quadratics, rule * all);
    const byOne = get<f32>(sums, 2 * width);
    for (let j = 0, w = rule * width; j < width; j++, w++) {
      const c = get<f32>(weights, w);
      const s = get<f32>(weights, premises + w);
      const byX = get<f32>(sums, width + j);
      const byGap = byX - c * byOne;
      set<f32>(gradient, w, s * s * byGap);
      set<f32>(gradient, premises + w, -s * (get<f32>(sums, j) - c * byX - c * byGap));
    }
  }
}

/** The normalized firing strengths of the last forward pass. */
export function strengthLines(): usize {
  return strengths;
}
