/**
 * ANFIS's first three layers on a grid partition, in f64. Scaling each input's memberships to sum to 1 makes their
 * products the normalized firing strengths. A row of features is those memberships, input by input, and then the
 * terms of the consequents.
 *
 * A membership function has 2 parameters (a Gaussian's centre and σ), 3 (a triangle's corners) or 4 (a trapezoid's).
 */
import { at, get, set } from '../lib/vector';

/** Added to every membership, so that a row in a gap between the functions still fires the rules. */
const FLOOR = 1e-6;

/** How many inputs are partitioned, and into how many functions each. */
export let premises: i32 = 0;
export let functions: i32 = 0;
export let terms: i32 = 0;
/** The length of a row of features. */
export let width: i32 = 0;
let corners: i32 = 0;

export function setPartition(premiseCount: i32, functionCount: i32, cornerCount: i32, termCount: i32): void {
  premises = premiseCount;
  functions = functionCount;
  corners = cornerCount;
  terms = termCount;
  width = premises * functions + terms;
}

/** The first of the two corners between which x lies on a slope, or −1. The outer functions have shoulders. */
function slopeAt(x: f64, parameters: usize, position: i32): i32 {
  if (position > 0 && x < get<f64>(parameters, 1)) return 0;
  return position < functions - 1 && x > get<f64>(parameters, corners - 2) ? corners - 2 : -1;
}

/** The degree to which x belongs to the function at this position among its input's. */
export function membership(x: f64, parameters: usize, position: i32): f64 {
  if (corners === 2) {
    const z = (x - get<f64>(parameters, 0)) / get<f64>(parameters, 1);
    return Math.exp(-0.5 * z * z);
  }
  const corner = slopeAt(x, parameters, position);
  if (corner < 0) return 1;
  const from = get<f64>(parameters, corner);
  const along = (x - from) / (get<f64>(parameters, corner + 1) - from);
  return max(0, corner === 0 ? along : 1 - along);
}

/** Writes the memberships of x (rows × premises) into the features, and what each input's summed to. */
export function fuzzify(features: usize, totals: usize, x: usize, rows: i32, parameters: usize): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < premises; j++) {
      const degrees = at<f64>(features, i * width + j * functions);
      const value = get<f64>(x, i * premises + j);
      let total: f64 = 0;
      for (let a = 0; a < functions; a++) {
        const degree = FLOOR + membership(value, at<f64>(parameters, (j * functions + a) * corners), a);
        set<f64>(degrees, a, degree);
        total += degree;
      }
      for (let a = 0; a < functions; a++) set<f64>(degrees, a, get<f64>(degrees, a) / total);
      set<f64>(totals, i * premises + j, total);
    }
  }
}

function addPair(gradient: usize, first: f64, second: f64): void {
  set<f64>(gradient, 0, get<f64>(gradient, 0) + first);
  set<f64>(gradient, 1, get<f64>(gradient, 1) + second);
}

/** Adds `upstream` times the derivatives of one membership, whose value is `degree`. */
function addDerivatives(gradient: usize, parameters: usize, position: i32, x: f64, degree: f64, upstream: f64): void {
  if (corners === 2) {
    const sharpness = 1 / get<f64>(parameters, 1);
    const z = (x - get<f64>(parameters, 0)) * sharpness;
    addPair(gradient, upstream * degree * z * sharpness, upstream * degree * z * z * sharpness);
    return;
  }
  const corner = slopeAt(x, parameters, position);
  if (corner < 0) return;
  const from = get<f64>(parameters, corner);
  const run = get<f64>(parameters, corner + 1) - from;
  const along = (x - from) / run;
  const scale = (corner === 0 ? upstream : -upstream) / run;
  if (along > 0 && along < 1) addPair(at<f64>(gradient, corner), scale * (along - 1), -scale * along);
}

/** Carries derivatives by the scaled memberships (`membershipGradients`, rows × premises × functions) back to the parameters. */
export function addPremiseGradient(
  gradient: usize,
  membershipGradients: usize,
  features: usize,
  totals: usize,
  x: usize,
  rows: i32,
  parameters: usize,
): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < premises; j++, membershipGradients = at<f64>(membershipGradients, functions)) {
      const shares = at<f64>(features, i * width + j * functions);
      const total = get<f64>(totals, i * premises + j);
      const value = get<f64>(x, i * premises + j);
      let average: f64 = 0;
      for (let a = 0; a < functions; a++) average += get<f64>(membershipGradients, a) * get<f64>(shares, a);
      for (let a = 0; a < functions; a++) {
        const offset = at<f64>(0, (j * functions + a) * corners);
        const degree = get<f64>(shares, a) * total - FLOOR;
        addDerivatives(
          gradient + offset,
          parameters + offset,
          a,
          value,
          degree,
          (get<f64>(membershipGradients, a) - average) / total,
        );
      }
    }
  }
}
