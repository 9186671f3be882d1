/**
 * ANFIS without a table of rules: K(x, z) = (terms(x) · terms(z)) · Π over inputs of (memberships(x) · memberships(z)).
 * The rows z come in panels of eight, each stored feature by feature.
 */

import { addProduct, at, get, set, sumLanes } from '../lib/vector';
import { functions, premises, terms, width } from './memberships';

/** Rows z taken at a time, so that their panels stay in the cache. */
const CHUNK = 64;
const PANEL_BYTES = 64;

/** Lays out `count` rows of `length` values in panels. */
export function packPanels(panels: usize, source: usize, count: i32, length: i32): void {
  for (let z = 0; z < count; z++) {
    for (let f = 0; f < length; f++)
      set<f64>(panels, (z & ~7) * length + f * 8 + (z & 7), get<f64>(source, z * length + f));
  }
}

/** Multiplies eight cells by the dot products of `count` values with a panel's, for each of `groups` in turn. */
function multiplyByDots(out: usize, start: usize, values: usize, panel: usize, groups: i32, count: i32): void {
  let p0 = v128.load(start);
  let p1 = v128.load(start, 16);
  let p2 = v128.load(start, 32);
  let p3 = v128.load(start, 48);
  for (let group = 0; group < groups; group++) {
    let value = v128.load64_splat(values);
    let s0 = f64x2.mul(value, v128.load(panel));
    let s1 = f64x2.mul(value, v128.load(panel, 16));
    let s2 = f64x2.mul(value, v128.load(panel, 32));
    let s3 = f64x2.mul(value, v128.load(panel, 48));
    const end = at<f64>(values, count);
    for (values += 8, panel += PANEL_BYTES; values !== end; values += 8, panel += PANEL_BYTES) {
      value = v128.load64_splat(values);
      s0 = addProduct<f64>(s0, value, v128.load(panel));
      s1 = addProduct<f64>(s1, value, v128.load(panel, 16));
      s2 = addProduct<f64>(s2, value, v128.load(panel, 32));
      s3 = addProduct<f64>(s3, value, v128.load(panel, 48));
    }
    p0 = f64x2.mul(p0, s0);
    p1 = f64x2.mul(p1, s1);
    p2 = f64x2.mul(p2, s2);
    p3 = f64x2.mul(p3, s3);
  }
  v128.store(out, p0);
  v128.store(out, p1, 16);
  v128.store(out, p2, 32);
  v128.store(out, p3, 48);
}

const ONES = memory.data<f64>([1, 1, 1, 1, 1, 1, 1, 1], 16);
const WEIGHTED = memory.data(64, 16);
const DOTS = memory.data(64, 16);

/** Writes K (rows × count, a multiple of 8). With `upper`, the panels hold the rows themselves, and little more than
 * the upper triangle is written. */
export function ruleKernel(out: usize, features: usize, rows: i32, panels: usize, count: i32, upper: bool): void {
  const degrees = width - terms;
  for (let first = 0; first < count; first += CHUNK) {
    const last = min(first + CHUNK, count);
    const needed = upper ? last : rows;
    for (let i = 0; i < needed; i++) {
      const row = at<f64>(features, i * width);
      for (let z = first; z < last; z += 8) {
        const cells = at<f64>(out, i * count + z);
        const panel = at<f64>(panels, z * width);
        inline.always(multiplyByDots(cells, ONES, row, panel, premises, functions));
        inline.always(multiplyByDots(cells, cells, at<f64>(row, degrees), panel + degrees * PANEL_BYTES, 1, terms));
      }
    }
  }
}

/** Copies the upper triangle of K (count × count, a multiple of 8) to the lower. */
export function mirrorKernel(kernel: usize, count: i32): void {
  for (let corner = 0; corner < count; corner += 8) {
    for (let z = corner + 8; z < count; z++) {
      for (let i = corner; i < corner + 8; i++) set<f64>(kernel, z * count + i, get<f64>(kernel, i * count + z));
    }
  }
}

/** Adds one panel's part of a row's membership gradients. Dividing K by an input's factor leaves the product of the others. */
function addPanelGradients(membershipGradients: usize, row: usize, panel: usize): void {
  const count = functions;
  for (let j = 0; j < premises; j++, row = at<f64>(row, count)) {
    inline.always(multiplyByDots(DOTS, ONES, row, panel, 1, count));
    const t0 = f64x2.div(v128.load(WEIGHTED), v128.load(DOTS));
    const t1 = f64x2.div(v128.load(WEIGHTED, 16), v128.load(DOTS, 16));
    const t2 = f64x2.div(v128.load(WEIGHTED, 32), v128.load(DOTS, 32));
    const t3 = f64x2.div(v128.load(WEIGHTED, 48), v128.load(DOTS, 48));
    for (
      const end = at<f64>(membershipGradients, count);
      membershipGradients !== end;
      membershipGradients += 8, panel += PANEL_BYTES
    ) {
      const left = addProduct<f64>(f64x2.mul(t0, v128.load(panel)), t1, v128.load(panel, 16));
      const right = addProduct<f64>(f64x2.mul(t2, v128.load(panel, 32)), t3, v128.load(panel, 48));
      store<f64>(membershipGradients, load<f64>(membershipGradients) + sumLanes<f64>(f64x2.add(left, right)));
    }
  }
}

/**
 * Adds the derivatives of Σ K(x, z) · (errors(x) · weights(z)) by the memberships of each row x. `weights` is in
 * panels too.
 */
export function addDualGradients(
  membershipGradients: usize,
  kernel: usize,
  features: usize,
  errors: usize,
  rows: i32,
  panels: usize,
  weights: usize,
  count: i32,
  outputs: i32,
): void {
  for (let first = 0; first < count; first += CHUNK) {
    for (let i = 0; i < rows; i++) {
      for (let z = first; z < min(first + CHUNK, count); z += 8) {
        const cells = at<f64>(kernel, i * count + z);
        inline.always(
          multiplyByDots(WEIGHTED, cells, at<f64>(errors, i * outputs), at<f64>(weights, z * outputs), 1, outputs),
        );
        addPanelGradients(
          at<f64>(membershipGradients, i * (width - terms)),
          at<f64>(features, i * width),
          at<f64>(panels, z * width),
        );
      }
    }
  }
}
