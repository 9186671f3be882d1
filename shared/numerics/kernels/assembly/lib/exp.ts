// e^x = 2^n · e^r with n = round(x / ln 2), and a Taylor series for e^r. Call through `inline.always`.
// Arguments are clamped, so a result is never infinite, zero or subnormal. NaN stays NaN.
import { addProduct } from './vector';

// Read from memory, because V8 rebuilds a constant vector on every pass of a loop.
const LIMITS = memory.data<f32>([-80, 80]);
/** Adding 1.5 · 2²³ rounds to a whole number, and leaves it with the exponent's bias in the low bits. */
const ROUNDER = memory.data<f32>([12582912 + 127]);
/** log₂ e, then ln 2 in two parts, the first short enough to multiply exactly. */
const LOGARITHMS = memory.data<f32>([f32(Math.LOG2E), 355.0 / 512, f32(Math.LN2 - 355.0 / 512)]);
const TAYLOR = memory.data<f32>([1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720]);

/** Four f32 at once, clamped to ±80. Relative error below 4e-7. */
export function exp32(argument: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(argument, v128.load32_splat(LIMITS)), v128.load32_splat(LIMITS, 4));
  const shifted = f32x4.add(f32x4.mul(x, v128.load32_splat(LOGARITHMS)), v128.load32_splat(ROUNDER));
  const n = f32x4.sub(shifted, v128.load32_splat(ROUNDER));
  const rough = f32x4.sub(x, f32x4.mul(n, v128.load32_splat(LOGARITHMS, 4)));
  const r = f32x4.sub(rough, f32x4.mul(n, v128.load32_splat(LOGARITHMS, 8)));
  // Pairs of terms are independent, which shortens the wait for each result.
  const square = f32x4.mul(r, r);
  const low = addProduct<f32>(v128.load32_splat(TAYLOR), r, v128.load32_splat(TAYLOR, 4));
  const middle = addProduct<f32>(v128.load32_splat(TAYLOR, 8), r, v128.load32_splat(TAYLOR, 12));
  const high = addProduct<f32>(v128.load32_splat(TAYLOR, 16), r, v128.load32_splat(TAYLOR, 20));
  const series = addProduct<f32>(low, square, addProduct<f32>(middle, square, high));
  return f32x4.mul(addProduct<f32>(v128.load32_splat(TAYLOR), r, series), i32x4.shl(shifted, 23));
}

const LIMITS_64 = memory.data<f64>([-700, 700]);
const ROUNDER_64 = memory.data<f64>([6755399441055744 + 1023]);
const LOGARITHMS_64 = memory.data<f64>([Math.LOG2E, 355.0 / 512, Math.LN2 - 355.0 / 512]);
/** 1 / k! for k from 0 to 11. */
const TAYLOR_64 = memory.data<f64>([
  1,
  1,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
  1.0 / 39916800,
]);

/** Two steps of Horner's rule, with the coefficients k + 1 and k. */
function horner(series: v128, r: v128, k: i32): v128 {
  const first = addProduct<f64>(v128.load64_splat(TAYLOR_64 + 8 * k, 8), series, r);
  return addProduct<f64>(v128.load64_splat(TAYLOR_64 + 8 * k), first, r);
}

/** Two f64 at once, clamped to ±700. Relative error below 1e-13. */
export function exp64(argument: v128): v128 {
  const x = f64x2.pmin(f64x2.pmax(argument, v128.load64_splat(LIMITS_64)), v128.load64_splat(LIMITS_64, 8));
  const shifted = f64x2.add(f64x2.mul(x, v128.load64_splat(LOGARITHMS_64)), v128.load64_splat(ROUNDER_64));
  const n = f64x2.sub(shifted, v128.load64_splat(ROUNDER_64));
  const rough = f64x2.sub(x, f64x2.mul(n, v128.load64_splat(LOGARITHMS_64, 8)));
  const r = f64x2.sub(rough, f64x2.mul(n, v128.load64_splat(LOGARITHMS_64, 16)));
  let series = addProduct<f64>(v128.load64_splat(TAYLOR_64, 80), v128.load64_splat(TAYLOR_64, 88), r);
  series = horner(horner(horner(series, r, 8), r, 6), r, 4);
  return f64x2.mul(horner(horner(series, r, 2), r, 0), i64x2.shl(shifted, 52));
}
