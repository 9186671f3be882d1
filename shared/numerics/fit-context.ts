import type { Random } from './random.ts';

/**
 * `descent`: the mean squared error on the training rows, by epoch. `search`: the least such error that a population has
 * found, by errors evaluated. `similarity`: the measure S(L), by the number of rules L.
 */
export type History = 'descent' | 'search' | 'similarity';

/** The randomness and the time limit of one fit. */
export interface FitContext {
  /** A fresh stream; the same label gives the same stream throughout one fit. */
  random(label: string): Random;
  /** Throws once the trial is out of time. Long loops call it between kernel calls. */
  checkTime(): void;
  /** Told how a fit progresses, where someone draws it. It never changes the result. */
  record?(history: History, step: number, value: number): void;
}
