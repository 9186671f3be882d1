// Arrays are addresses; T is f32 or f64. Lengths and strides count elements, not bytes.

export function at<T>(array: usize, index: i32): usize {
  return array + usize(index) * sizeof<T>();
}

export function get<T>(array: usize, index: i32): T {
  return load<T>(array + usize(index) * sizeof<T>());
}

export function set<T>(array: usize, index: i32, value: T): void {
  store<T>(array + usize(index) * sizeof<T>(), value);
}

/** How many elements one 128-bit vector holds. */
export function lanes<T>(): i32 {
  return 16 / i32(sizeof<T>());
}

/** total + a · b, rounded twice, so that every processor gives the same bits. */
export function addProduct<T>(total: v128, a: v128, b: v128): v128 {
  return v128.add<T>(total, v128.mul<T>(a, b));
}

export function sumLanes<T>(v: v128): T {
  if (sizeof<T>() === 8) return (f64x2.extract_lane(v, 0) + f64x2.extract_lane(v, 1)) as T;
  return (f32x4.extract_lane(v, 0) +
    f32x4.extract_lane(v, 1) +
    f32x4.extract_lane(v, 2) +
    f32x4.extract_lane(v, 3)) as T;
}

/** y += scale · x */
export function addScaled<T extends number>(y: usize, x: usize, scale: T, length: i32): void {
  const factor = v128.splat<T>(scale);
  let i = 0;
  for (; i + lanes<T>() <= length; i += lanes<T>()) {
    v128.store(at<T>(y, i), addProduct<T>(v128.load(at<T>(y, i)), factor, v128.load(at<T>(x, i))));
  }
  for (; i < length; i++) set<T>(y, i, get<T>(y, i) + scale * get<T>(x, i));
}

/** y = scale · x */
export function writeScaled<T extends number>(y: usize, x: usize, scale: T, length: i32): void {
  const factor = v128.splat<T>(scale);
  let i = 0;
  for (; i + lanes<T>() <= length; i += lanes<T>())
    v128.store(at<T>(y, i), v128.mul<T>(factor, v128.load(at<T>(x, i))));
  for (; i < length; i++) set<T>(y, i, scale * get<T>(x, i));
}

export function dot<T extends number>(a: usize, b: usize, length: i32): T {
  let even = v128.splat<T>(0);
  let odd = even;
  let i = 0;
  for (; i + 2 * lanes<T>() <= length; i += 2 * lanes<T>()) {
    even = addProduct<T>(even, v128.load(at<T>(a, i)), v128.load(at<T>(b, i)));
    odd = addProduct<T>(odd, v128.load(at<T>(a, i), 16), v128.load(at<T>(b, i), 16));
  }
  let total = sumLanes<T>(v128.add<T>(even, odd));
  for (; i < length; i++) total += get<T>(a, i) * get<T>(b, i);
  return total;
}

/** `memory.fill` is a call into the runtime, which costs more than clearing a short array. */
export function clear<T>(array: usize, length: i32): void {
  let i = 0;
  for (; i + lanes<T>() <= length; i += lanes<T>()) v128.store(at<T>(array, i), v128.splat<T>(0));
  for (; i < length; i++) set<T>(array, i, 0 as T);
}

export function copy<T>(target: usize, source: usize, length: i32): void {
  let i = 0;
  for (; i + lanes<T>() <= length; i += lanes<T>()) v128.store(at<T>(target, i), v128.load(at<T>(source, i)));
  for (; i < length; i++) set<T>(target, i, get<T>(source, i));
}

/** Writes the transpose of a rows × cols matrix. */
export function transpose<T>(target: usize, targetStride: i32, source: usize, stride: i32, rows: i32, cols: i32): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) set<T>(target, j * targetStride + i, get<T>(source, i * stride + j));
  }
}
