import { multiplyAdd } from './product';
import { addScaled, at, dot, get, set } from './vector';

const BAND = 32;
/** A pivot that has lost all but this share of its size belongs to a row that depends on earlier ones. */
const DEPENDENT = 1e-14;

/** Takes what rows `from` up to `first` of U account for out of `count` rows starting at `first`. */
function eliminate(a: usize, size: i32, from: i32, first: i32, count: i32): void {
  const above = at<f64>(a, from * size + first);
  const corner = at<f64>(a, first * size + first);
  multiplyAdd<f64>(corner, size, above, 1, size, above, size, min(count, size - first), size - first, first - from, -1);
}

/**
 * Overwrites the upper triangle of a positive semi-definite matrix with U, where A = UᵀU, and uses the lower as scratch.
 * The diagonal holds 1 / Uᵢᵢ. A dependent row becomes zero, and so does its unknown in `substitute`.
 * `diagonal` is room for `size` numbers.
 */
export function factorize(a: usize, size: i32, diagonal: usize): void {
  for (let i = 0; i < size; i++) set<f64>(diagonal, i, get<f64>(a, i * size + i));
  for (let i = 0; i < size; i++) {
    if (i % BAND === 0) eliminate(a, size, 0, i, BAND);
    if (i % 4 === 0) eliminate(a, size, i - (i % BAND), i, 4);
    const row = at<f64>(a, i * size + i);
    for (let k = i - (i % 4); k < i; k++) {
      addScaled<f64>(row, at<f64>(a, k * size + i), -get<f64>(a, k * size + i), size - i);
    }
    const pivot = load<f64>(row);
    const inverse = pivot <= DEPENDENT * get<f64>(diagonal, i) ? 0 : 1 / sqrt(pivot);
    store<f64>(row, inverse);
    for (let j = 1; j < size - i; j++) set<f64>(row, j, get<f64>(row, j) * inverse);
  }
}

/** Overwrites b with the solution of UᵀU x = b. */
export function substitute(u: usize, size: i32, b: usize): void {
  for (let i = 0; i < size; i++) {
    const value = get<f64>(b, i) * get<f64>(u, i * size + i);
    set<f64>(b, i, value);
    addScaled<f64>(at<f64>(b, i + 1), at<f64>(u, i * size + i + 1), -value, size - i - 1);
  }
  for (let i = size - 1; i >= 0; i--) {
    const known = dot<f64>(at<f64>(u, i * size + i + 1), at<f64>(b, i + 1), size - i - 1);
    set<f64>(b, i, (get<f64>(b, i) - known) * get<f64>(u, i * size + i));
  }
}
