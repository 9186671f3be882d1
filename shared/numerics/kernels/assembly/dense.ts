import { factorize, substitute } from './dense/cholesky';
import { distancesFrom } from './lib/distance';
import { addUpperProduct, multiplyAdd } from './lib/product';
import { addProduct, addScaled, at, clear, copy, get, set, sumLanes, transpose } from './lib/vector';

export { addDeviations, scaleColumns } from './dense/columns';
export { softmaxLoss } from './dense/softmax';

export function multiply(c: usize, a: usize, b: usize, rows: i32, cols: i32, depth: i32): void {
  clear<f64>(c, rows * cols);
  multiplyAdd<f64>(c, cols, a, depth, 1, b, cols, rows, cols, depth, 1);
}

export function transposed(target: usize, source: usize, rows: i32, cols: i32): void {
  transpose<f64>(target, rows, source, cols, rows, cols);
}

/** Adds a multiple of each row of the source to the same row of the target. */
export function addScaledRows(target: usize, source: usize, scales: usize, rows: i32, cols: i32): void {
  for (let i = 0; i < rows; i++)
    addScaled<f64>(at<f64>(target, i * cols), at<f64>(source, i * cols), get<f64>(scales, i), cols);
}

/** AᵀB, where that is known to be symmetric. */
export function gram(c: usize, a: usize, b: usize, rows: i32, cols: i32): void {
  addUpperProduct<f64>(c, a, b, cols, rows);
  for (let i = 1; i < cols; i++) {
    for (let j = 0; j < i; j++) set<f64>(c, i * cols + j, get<f64>(c, j * cols + i));
  }
}

export function solve(a: usize, size: i32, ridge: f64, sides: usize, count: i32, scratch: usize): void {
  factorize<f64>(a, size, ridge, scratch);
  for (let k = 0; k < count; k++) substitute<f64>(a, size, at<f64>(sides, k * size));
}

export function factorizeSingle(a: usize, size: i32, ridge: f32, scratch: usize): bool {
  return factorize<f32>(a, size, ridge, scratch);
}

export function substituteSingle(factor: usize, size: i32, side: usize): void {
  substitute<f32>(factor, size, side);
}

export function squaredDistances(out: usize, a: usize, rows: i32, others: usize, count: i32, inputs: i32): void {
  for (let i = 0; i < rows; i++)
    distancesFrom<f64>(at<f64>(out, i * count), at<f64>(a, i * inputs), others, count, inputs);
}

/** Writes (A + ridge · I) v, reading only the upper triangle of the symmetric A, and each cell of it once. */
export function multiplySymmetric(out: usize, a: usize, size: i32, ridge: f64, v: usize): void {
  for (let i = 0; i < size; i++) set<f64>(out, i, (get<f64>(a, i * size + i) + ridge) * get<f64>(v, i));
  for (let i = 0; i < size; i++, a = at<f64>(a, size)) {
    const own = v128.load64_splat(at<f64>(v, i));
    let even = f64x2.splat(0);
    let odd = even;
    let j = i + 1;
    for (; j + 4 <= size; j += 4) {
      const first = v128.load(at<f64>(a, j));
      const second = v128.load(at<f64>(a, j), 16);
      const cell = at<f64>(out, j);
      even = addProduct<f64>(even, first, v128.load(at<f64>(v, j)));
      odd = addProduct<f64>(odd, second, v128.load(at<f64>(v, j), 16));
      v128.store(cell, addProduct<f64>(v128.load(cell), first, own));
      v128.store(cell, addProduct<f64>(v128.load(cell, 16), second, own), 16);
    }
    let total = sumLanes<f64>(f64x2.add(even, odd));
    for (; j < size; j++) {
      total += get<f64>(a, j) * get<f64>(v, j);
      set<f64>(out, j, get<f64>(out, j) + get<f64>(a, j) * get<f64>(v, i));
    }
    set<f64>(out, i, get<f64>(out, i) + total);
  }
}

export function gatherRows(target: usize, source: usize, cols: i32, rows: usize, count: i32): void {
  for (let i = 0; i < count; i++) copy<f64>(at<f64>(target, i * cols), at<f64>(source, get<i32>(rows, i) * cols), cols);
}
