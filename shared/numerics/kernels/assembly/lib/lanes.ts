// Horizontal maximum and argmax of four f32 lanes. Call through `inline.always`.

export function largestLane(values: v128): f32 {
  const halves = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** The index of the element in the first lane that holds `value`, given the byte offset of each lane's vector. */
export function indexWith(value: f32, values: v128, offsets: v128): i32 {
  const lane = ctz(i32x4.bitmask(f32x4.eq(values, f32x4.splat(value))) | 8);
  const offset = v128.swizzle(offsets, i32x4.splat(0x03020100 + lane * 0x04040404));
  return (i32x4.extract_lane(offset, 0) >> 2) + lane;
}
