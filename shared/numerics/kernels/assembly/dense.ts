import { factorize, substitute } from './lib/cholesky';
import { distancesFrom } from './lib/distance';
import { addUpperProduct, multiplyAdd } from './lib/product';
import { addScaled, at, get, set, transpose } from './lib/vector';

export function multiply(c: usize, a: usize, b: usize, rows: i32, cols: i32, depth: i32): void {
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
  for (let i = 0; i < size; i++) set<f64>(a, i * size + i, get<f64>(a, i * size + i) + ridge);
  factorize(a, size, scratch);
  for (let k = 0; k < count; k++) substitute(a, size, at<f64>(sides, k * size));
}

export function squaredDistances(out: usize, a: usize, rows: i32, others: usize, count: i32, inputs: i32): void {
  for (let i = 0; i < rows; i++)
    distancesFrom<f64>(at<f64>(out, i * count), at<f64>(a, i * inputs), others, count, inputs);
}
