import type { MembershipCurve } from '../family.ts';

const POINTS = 41;

export function sampleCurve(input: number, peak: number, membership: (value: number) => number): MembershipCurve {
  return { input, peak, samples: Array.from({ length: POINTS }, (_, i) => membership(i / (POINTS - 1))) };
}
