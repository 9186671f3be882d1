import { addProduct, at, get, lanes, set } from './vector';

function addSquaredGap<T>(total: v128, a: v128, b: v128): v128 {
  const gap = v128.sub<T>(a, b);
  return addProduct<T>(total, gap, gap);
}

/** Writes the squared distances from one point to `count` others, which are the columns of `others` (inputs × count). */
export function distancesFrom<T extends number>(
  out: usize,
  point: usize,
  others: usize,
  count: i32,
  inputs: i32,
): void {
  let j = 0;
  const step = usize(count) * sizeof<T>();
  const end = at<T>(point, inputs);
  for (; inputs > 0 && j + 4 * lanes<T>() <= count; j += 4 * lanes<T>()) {
    let a = v128.splat<T>(0);
    let b = a;
    let c = a;
    let d = a;
    let coordinate = point;
    let column = at<T>(others, j);
    do {
      const value = v128.load_splat<T>(coordinate);
      a = addSquaredGap<T>(a, value, v128.load(column));
      b = addSquaredGap<T>(b, value, v128.load(column, 16));
      c = addSquaredGap<T>(c, value, v128.load(column, 32));
      d = addSquaredGap<T>(d, value, v128.load(column, 48));
      column += step;
      coordinate += sizeof<T>();
    } while (coordinate !== end);
    v128.store(at<T>(out, j), a);
    v128.store(at<T>(out, j), b, 16);
    v128.store(at<T>(out, j), c, 32);
    v128.store(at<T>(out, j), d, 48);
  }
  for (; j + lanes<T>() <= count; j += lanes<T>()) {
    let total = v128.splat<T>(0);
    for (let k = 0; k < inputs; k++) {
      total = addSquaredGap<T>(total, v128.load_splat<T>(at<T>(point, k)), v128.load(at<T>(others, k * count + j)));
    }
    v128.store(at<T>(out, j), total);
  }
  for (; j < count; j++) {
    let total = 0 as T;
    for (let k = 0; k < inputs; k++) {
      const gap = get<T>(point, k) - get<T>(others, k * count + j);
      total += gap * gap;
    }
    set<T>(out, j, total);
  }
}
