import { addProduct, at, get, lanes, set } from './vector';

/** Terms summed per pass, so that the strip of B in use stays in the first-level cache. */
const DEPTH = 128;

function addTo<T>(target: usize, scale: v128, total: v128): void {
  v128.store(target, addProduct<T>(v128.load(target), scale, total));
}

// In the tiles, steps are in bytes.

/** Four rows by two vectors of C, held in eight registers. */
function wideTile<T>(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  aCol: usize,
  b: usize,
  bRow: usize,
  depth: i32,
  scale: v128,
): void {
  let left0 = v128.splat<T>(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  const aRow2 = 2 * aRow;
  const aRow3 = 3 * aRow;
  const end = b + usize(depth) * bRow;
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let factor = v128.load_splat<T>(a);
    left0 = addProduct<T>(left0, factor, left);
    right0 = addProduct<T>(right0, factor, right);
    factor = v128.load_splat<T>(a + aRow);
    left1 = addProduct<T>(left1, factor, left);
    right1 = addProduct<T>(right1, factor, right);
    factor = v128.load_splat<T>(a + aRow2);
    left2 = addProduct<T>(left2, factor, left);
    right2 = addProduct<T>(right2, factor, right);
    factor = v128.load_splat<T>(a + aRow3);
    left3 = addProduct<T>(left3, factor, left);
    right3 = addProduct<T>(right3, factor, right);
    a += aCol;
    b += bRow;
  } while (b !== end);
  addTo<T>(c, scale, left0);
  addTo<T>(c + 16, scale, right0);
  addTo<T>(c + cRow, scale, left1);
  addTo<T>(c + cRow + 16, scale, right1);
  addTo<T>(c + 2 * cRow, scale, left2);
  addTo<T>(c + 2 * cRow + 16, scale, right2);
  addTo<T>(c + 3 * cRow, scale, left3);
  addTo<T>(c + 3 * cRow + 16, scale, right3);
}

/** One row by two vectors. */
function rowTile<T>(c: usize, a: usize, aCol: usize, b: usize, bRow: usize, depth: i32, scale: v128): void {
  let left = v128.splat<T>(0);
  let right = left;
  for (let k = 0; k < depth; k++, a += aCol, b += bRow) {
    const factor = v128.load_splat<T>(a);
    left = addProduct<T>(left, factor, v128.load(b));
    right = addProduct<T>(right, factor, v128.load(b, 16));
  }
  addTo<T>(c, scale, left);
  addTo<T>(c + 16, scale, right);
}

/** Four rows by one column, so that four sums are under way at once. */
function columnTile<T extends number>(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  aCol: usize,
  b: usize,
  bRow: usize,
  depth: i32,
  scale: T,
): void {
  let total0 = 0 as T;
  let total1 = total0;
  let total2 = total0;
  let total3 = total0;
  for (let k = 0; k < depth; k++, a += aCol, b += bRow) {
    const factor = load<T>(b);
    total0 += load<T>(a) * factor;
    total1 += load<T>(a + aRow) * factor;
    total2 += load<T>(a + 2 * aRow) * factor;
    total3 += load<T>(a + 3 * aRow) * factor;
  }
  store<T>(c, load<T>(c) + scale * total0);
  store<T>(c + cRow, load<T>(c + cRow) + scale * total1);
  store<T>(c + 2 * cRow, load<T>(c + 2 * cRow) + scale * total2);
  store<T>(c + 3 * cRow, load<T>(c + 3 * cRow) + scale * total3);
}

function cellTile<T extends number>(a: usize, aCol: usize, b: usize, bRow: usize, depth: i32): T {
  let total = 0 as T;
  for (let k = 0; k < depth; k++, a += aCol, b += bRow) total += load<T>(a) * load<T>(b);
  return total;
}

/**
 * C (rows × cols) += scale · A (rows × depth) · B (depth × cols). A's cell (i, k) is at i · aRow + k · aCol, so
 * swapping its two strides transposes it. Every cell sums its terms in the same order, whichever tile it falls in.
 * Fastest when `cols` is a multiple of two vectors.
 */
export function multiplyAdd<T extends number>(
  c: usize,
  cRow: i32,
  a: usize,
  aRow: i32,
  aCol: i32,
  b: usize,
  bRow: i32,
  rows: i32,
  cols: i32,
  depth: i32,
  scale: T,
): void {
  const size = sizeof<T>();
  const scales = v128.splat<T>(scale);
  for (let k = 0; k < depth; k += DEPTH) {
    const terms = min(DEPTH, depth - k);
    const panel = at<T>(a, k * aCol);
    let j = 0;
    for (; j + 2 * lanes<T>() <= cols; j += 2 * lanes<T>()) {
      const strip = at<T>(b, k * bRow + j);
      let i = 0;
      for (; i + 4 <= rows; i += 4) {
        wideTile<T>(
          at<T>(c, i * cRow + j),
          cRow * size,
          at<T>(panel, i * aRow),
          aRow * size,
          aCol * size,
          strip,
          bRow * size,
          terms,
          scales,
        );
      }
      for (; i < rows; i++) {
        rowTile<T>(at<T>(c, i * cRow + j), at<T>(panel, i * aRow), aCol * size, strip, bRow * size, terms, scales);
      }
    }
    for (; j < cols; j++) {
      const column = at<T>(b, k * bRow + j);
      let i = 0;
      for (; i + 4 <= rows; i += 4) {
        columnTile<T>(
          at<T>(c, i * cRow + j),
          cRow * size,
          at<T>(panel, i * aRow),
          aRow * size,
          aCol * size,
          column,
          bRow * size,
          terms,
          scale,
        );
      }
      for (; i < rows; i++) {
        const total = cellTile<T>(at<T>(panel, i * aRow), aCol * size, column, bRow * size, terms);
        set<T>(c, i * cRow + j, get<T>(c, i * cRow + j) + scale * total);
      }
    }
  }
}

/** Adds AᵀB to the upper triangle of C (size × size), and to some cells below it. A and B are depth × size. */
export function addUpperProduct<T extends number>(c: usize, a: usize, b: usize, size: i32, depth: i32): void {
  const band = size > 64 ? 16 : 4;
  for (let k = 0; k < depth; k += DEPTH) {
    for (let i = 0; i < size; i += band) {
      const corner = k * size + i;
      multiplyAdd<T>(
        at<T>(c, i * size + i),
        size,
        at<T>(a, corner),
        1,
        size,
        at<T>(b, corner),
        size,
        min(band, size - i),
        size - i,
        min(DEPTH, depth - k),
        1 as T,
      );
    }
  }
}
