// Marsaglia's xorshift64 with Vigna's multiplier, for loops that are too hot to call back for random numbers.
const MULTIPLIER: u64 = (u64(0x2545f491) << 32) | 0x4f6cdd1d;
let state: u64 = 1;

export function seedRandom(seed: u32): void {
  state = (u64(seed) + 1) * MULTIPLIER;
}

/** In [0, 1). */
export function uniform(): f32 {
  state ^= state >> 12;
  state ^= state << 25;
  state ^= state >> 27;
  return f32(i32((state * MULTIPLIER) >> 40)) * f32(1.0 / 16777216);
}

/** Standard normal, by Marsaglia's polar method. */
export function normal(): f32 {
  let a: f32 = 0;
  let radius: f32 = 0;
  while (radius === 0 || radius >= 1) {
    a = f32(2) * inline.always(uniform()) - 1;
    const b = f32(2) * inline.always(uniform()) - 1;
    radius = a * a + b * b;
  }
  return a * sqrt<f32>((-2 * Mathf.log(radius)) / radius);
}
