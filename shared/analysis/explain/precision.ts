/** How finely figures are given to readers. */
import type { Scale } from '../../domain/scale.ts';

/** The decimals worth reading on a scale: two on 1–5, one on 0–100. */
export function digitsFor({ min, max }: Scale): number {
  const magnitude = Math.log10(max - min || 1);
  return Math.max(0, Math.ceil((magnitude < 1 ? 2 : 2.5) - magnitude));
}

/** The nearest of 1, 2, 5, 10, 20 and so on, in either direction. */
export function roundNumber(value: number): number {
  const exponent = Math.floor(Math.log10(value));
  const digit = [1, 2, 5, 10][Math.round(3 * (Math.log10(value) - exponent))];
  return value > 0 ? Number(`${digit}e${exponent}`) : 1;
}
