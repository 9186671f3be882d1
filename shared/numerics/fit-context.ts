import type { Random } from './random.ts';

/** The randomness and the time limit of one fit. */
export interface FitContext {
  /** A fresh stream; the same label gives the same stream throughout one fit. */
  random(label: string): Random;
  /** Throws once the trial is out of time. Long loops call it between kernel calls. */
  checkTime(): void;
}
