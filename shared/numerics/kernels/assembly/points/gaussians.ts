import { constantVector } from '../lib/constant';
import { addProduct } from '../lib/vector';

/**
 * exp(−γ · square) for a multiple of 4 squared distances, as 2^n · 2^r with a minimax polynomial for |r| ≤ ½.
 * Exactly 1 at 0, and never below 2⁻⁴⁰, so that no later product turns subnormal and slow.
 */
export function gaussians(out: usize, squares: usize, length: i32, gamma: f32): void {
  const factor = f32x4.splat(-gamma * f32(Math.LOG2E));
  const floor = constantVector<f32>(-40);
  // Adding 1.5 · 2²³ rounds to a whole number, and leaves it with the exponent's bias in the low bits.
  const rounder = constantVector<f32>(12582912 + 127);
  const c0 = constantVector<f32>(1);
  const c1 = constantVector<f32>(0.693146978);
  const c2 = constantVector<f32>(0.240222421);
  const c3 = constantVector<f32>(0.0555073374);
  const c4 = constantVector<f32>(0.00967151281);
  const c5 = constantVector<f32>(0.00132647272);
  for (const end = squares + (length << 2); squares < end; squares += 16, out += 16) {
    const power = f32x4.pmax(f32x4.mul(v128.load(squares), factor), floor);
    const shifted = f32x4.add(power, rounder);
    const r = f32x4.sub(power, f32x4.sub(shifted, rounder));
    const r2 = f32x4.mul(r, r);
    const tail = addProduct<f32>(addProduct<f32>(c2, c3, r), addProduct<f32>(c4, c5, r), r2);
    v128.store(out, f32x4.mul(addProduct<f32>(addProduct<f32>(c0, c1, r), tail, r2), i32x4.shl(shifted, 23)));
  }
}
