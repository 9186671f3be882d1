/** ANFIS with a table of rules. Digit j of a rule's number, in base `functions`, is its function for input j. */

import { multiplyAdd } from '../lib/product';
import { at, dot, get, set, writeScaled } from '../lib/vector';
import { functions, premises, terms, width } from './memberships';

/** Rows whose products are in memory at once. */
export const GRAM_BLOCK: i32 = 64;

function pairs(count: i32): i32 {
  return (count * (count + 1)) >> 1;
}

function pairIndex(a: i32, b: i32): i32 {
  return pairs(max(a, b)) + min(a, b);
}

/** Every product of one factor for each of the first `inputs`, from `size` factors each. */
function expand(out: usize, factors: usize, size: i32, inputs: i32): void {
  set<f64>(out, 0, 1);
  for (let j = 0, length = 1; j < inputs; j++, length *= size) {
    for (let a = size - 1; a >= 0; a--)
      writeScaled<f64>(at<f64>(out, a * length), out, get<f64>(factors, j * size + a), length);
  }
}

function writePairs(out: usize, values: usize, count: i32): void {
  for (let a = 0; a < count; a++) writeScaled<f64>(at<f64>(out, pairs(a)), values, get<f64>(values, a), a + 1);
}

function termsOf(features: usize, row: i32): usize {
  return at<f64>(features, (row + 1) * width - terms);
}

export function fireRules(strengths: usize, features: usize, rows: i32, rules: i32): void {
  for (let i = 0; i < rows; i++)
    expand(at<f64>(strengths, i * rules), at<f64>(features, i * width), functions, premises);
}

/** Each of a row's `count` values times each of its terms. */
export function timesTerms(out: usize, values: usize, count: i32, features: usize, rows: i32): void {
  for (let i = 0; i < rows * count; i++) {
    writeScaled<f64>(at<f64>(out, i * terms), termsOf(features, i / count), get<f64>(values, i), terms);
  }
}

/** Applies each row's `count` sets of coefficients to its terms. */
export function applyToTerms(out: usize, coefficients: usize, count: i32, features: usize, rows: i32): void {
  for (let i = 0; i < rows * count; i++) {
    set<f64>(out, i, dot<f64>(at<f64>(coefficients, i * terms), termsOf(features, i / count), terms));
  }
}

/**
 * A cell of the Gram matrix depends only on an unordered pair of terms and an unordered pair of functions per
 * input. This sums each such product once, into `moments` (pairs of terms × `kinds` choices of pairs of functions).
 */
export function addMoments(moments: usize, kinds: i32, features: usize, rows: i32, scratch: usize): void {
  const size = pairs(functions);
  // The sum is a matrix product. Moving the last input to the terms' side of it leaves fewer products to write out.
  const moved = kinds > pairs(terms) * size;
  const left = moved ? pairs(terms) * size : pairs(terms);
  const right = moved ? kinds / size : kinds;
  const products = at<f64>(scratch, GRAM_BLOCK * left);
  const factors = at<f64>(products, GRAM_BLOCK * right);
  for (let first = 0; first < rows; first += GRAM_BLOCK) {
    const count = min(GRAM_BLOCK, rows - first);
    for (let i = 0; i < count; i++) {
      const row = at<f64>(features, (first + i) * width);
      for (let j = 0; j < premises; j++) {
        writePairs(at<f64>(factors, j * size), at<f64>(row, j * functions), functions);
      }
      expand(at<f64>(products, i * right), factors, size, premises - i32(moved));
      const own = at<f64>(scratch, i * left);
      writePairs(own, termsOf(features, first + i), terms);
      for (let pair = pairs(terms) - 1; moved && pair >= 0; pair--) {
        writeScaled<f64>(at<f64>(own, pair * size), at<f64>(factors, (premises - 1) * size), get<f64>(own, pair), size);
      }
    }
    multiplyAdd<f64>(moments, right, scratch, 1, left, products, right, left, right, count, 1);
  }
}

/** Fills the upper triangle of the Gram matrix, whose unknowns run term by term. `kindOf` is room for `rules` i32. */
export function spreadMoments(gram: usize, moments: usize, kinds: i32, rules: i32, kindOf: usize): void {
  for (let rule = 0; rule < rules; rule++) {
    set<i32>(kindOf, 0, 0);
    for (let length = 1, place = 1; length < rules; length *= functions, place *= pairs(functions)) {
      for (let a = functions - 1; a >= 0; a--) {
        const digit = place * pairIndex(a, (rule / length) % functions);
        for (let other = 0; other < length; other++)
          set<i32>(kindOf, a * length + other, get<i32>(kindOf, other) + digit);
      }
    }
    for (let p = 0; p < terms; p++) {
      for (let q = p; q < terms; q++) {
        const cells = at<f64>(gram, ((p * rules + rule) * terms + q) * rules);
        const source = at<f64>(moments, pairIndex(p, q) * kinds);
        for (let other = 0; other < rules; other++) set<f64>(cells, other, get<f64>(source, get<i32>(kindOf, other)));
      }
    }
  }
}

/** From derivatives by the firing strengths (rows × rules, which this overwrites) to those by the memberships. */
export function primalGradients(
  membershipGradients: usize,
  byRule: usize,
  strengths: usize,
  features: usize,
  rows: i32,
  rules: i32,
): void {
  for (let i = 0; i < rows; i++) {
    const sums = at<f64>(byRule, i * rules);
    for (let rule = 0; rule < rules; rule++)
      set<f64>(sums, rule, get<f64>(sums, rule) * get<f64>(strengths, i * rules + rule));
    // The inputs are summed out one by one, from the last.
    for (let j = premises - 1, length = rules / functions; j >= 0; j--, length /= functions) {
      for (let a = 0; a < functions; a++) {
        let total: f64 = 0;
        for (let rest = 0; rest < length; rest++) {
          const value = get<f64>(sums, a * length + rest);
          total += value;
          if (a > 0) set<f64>(sums, rest, get<f64>(sums, rest) + value);
        }
        set<f64>(
          membershipGradients,
          (i * premises + j) * functions + a,
          total / get<f64>(features, i * width + j * functions + a),
        );
      }
    }
  }
}
