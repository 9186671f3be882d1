import { multiplyAdd } from '../lib/product';
import { addScaled, at, dot, get, set, writeScaled } from '../lib/vector';

const BAND = 32;
/** A pivot that has lost all but this share of its size belongs to a row that depends on earlier ones. */
const DEPENDENT = 1e-14;

/** Takes what rows `from` up to `first` of U account for out of `count` rows starting at `first`. */
function eliminate<T extends number>(a: usize, size: i32, from: i32, first: i32, count: i32): void {
  const above = at<T>(a, from * size + first);
  const corner = at<T>(a, first * size + first);
  multiplyAdd<T>(
    corner,
    size,
    above,
    1,
    size,
    above,
    size,
    min(count, size - first),
    size - first,
    first - from,
    -1 as T,
  );
}

/**
 * Overwrites the upper triangle of a positive semi-definite matrix with U, where A + ridge · I = UᵀU, and uses the lower as scratch.
 * The diagonal holds 1 / Uᵢᵢ. A dependent row becomes zero, and so does its unknown in `substitute`.
 * `diagonal` is room for `size` numbers. Returns whether no row was dependent.
 */
export function factorize<T extends number>(a: usize, size: i32, ridge: T, diagonal: usize): bool {
  let fullRank = true;
  for (let i = 0; i < size; i++) {
    set<T>(diagonal, i, get<T>(a, i * size + i) + ridge);
    set<T>(a, i * size + i, get<T>(diagonal, i));
  }
  for (let i = 0; i < size; i++) {
    if (i % BAND === 0) eliminate<T>(a, size, 0, i, BAND);
    if (i % 4 === 0) eliminate<T>(a, size, i - (i % BAND), i, 4);
    const row = at<T>(a, i * size + i);
    for (let k = i - (i % 4); k < i; k++) {
      addScaled<T>(row, at<T>(a, k * size + i), -get<T>(a, k * size + i), size - i);
    }
    const pivot = load<T>(row);
    const dependent = pivot <= DEPENDENT * get<T>(diagonal, i);
    const inverse = (dependent ? 0 : 1 / sqrt<T>(pivot)) as T;
    if (dependent) fullRank = false;
    store<T>(row, inverse);
    writeScaled<T>(at<T>(row, 1), at<T>(row, 1), inverse, size - i - 1);
  }
  return fullRank;
}

/** Overwrites b with the solution of UᵀU x = b. */
export function substitute<T extends number>(u: usize, size: i32, b: usize): void {
  for (let i = 0; i < size; i++) {
    const value = get<T>(b, i) * get<T>(u, i * size + i);
    set<T>(b, i, value);
    addScaled<T>(at<T>(b, i + 1), at<T>(u, i * size + i + 1), -value, size - i - 1);
  }
  for (let i = size - 1; i >= 0; i--) {
    const known = dot<T>(at<T>(u, i * size + i + 1), at<T>(b, i + 1), size - i - 1);
    set<T>(b, i, (get<T>(b, i) - known) * get<T>(u, i * size + i));
  }
}
