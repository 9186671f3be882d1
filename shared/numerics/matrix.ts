/** Row-major: the cell at row i, column j is data[i * cols + j]. NaN marks a missing value. */
export interface Matrix {
  rows: number;
  cols: number;
  data: Float64Array;
}

export function zeros(rows: number, cols: number): Matrix {
  return { rows, cols, data: new Float64Array(rows * cols) };
}

export function fromRows(rows: readonly (readonly (number | null)[])[], cols = rows[0]?.length ?? 0): Matrix {
  const matrix = zeros(rows.length, cols);
  rows.forEach((row, i) => {
    for (let j = 0; j < cols; j++) matrix.data[i * cols + j] = row[j] ?? Number.NaN;
  });
  return matrix;
}

/** A view of one row, not a copy. */
export function rowOf({ cols, data }: Matrix, i: number): Float64Array {
  return data.subarray(i * cols, (i + 1) * cols);
}

export function columnOf({ rows, cols, data }: Matrix, j: number): Float64Array {
  const column = new Float64Array(rows);
  for (let i = 0; i < rows; i++) column[i] = data[i * cols + j];
  return column;
}

export function takeRows({ cols, data }: Matrix, rows: ArrayLike<number>): Matrix {
  const taken = zeros(rows.length, cols);
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < cols; j++) taken.data[i * cols + j] = data[rows[i] * cols + j];
  }
  return taken;
}

export function takeColumns({ rows, cols, data }: Matrix, columns: ArrayLike<number>): Matrix {
  const taken = zeros(rows, columns.length);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns.length; j++) taken.data[i * columns.length + j] = data[i * cols + columns[j]];
  }
  return taken;
}

export function take(values: ArrayLike<number>, positions: ArrayLike<number>): Float64Array {
  const taken = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i++) taken[i] = values[positions[i]];
  return taken;
}

/** 0, 1, …, count − 1. */
export function range(count: number): Int32Array {
  const positions = new Int32Array(count);
  for (let i = 0; i < count; i++) positions[i] = i;
  return positions;
}
