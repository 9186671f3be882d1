import { clamp } from '../../../numerics/stats.ts';
import type { Shape } from '../family.ts';
import { between, oneOf, whole } from '../settings.ts';

/** The hyperparameters of every family that is trained by gradient descent. */
export type DescentSettings = {
  optimizer: string;
  /** The first step's learning rate, which falls to 0 by the last. */
  rate: number;
  /** The penalty on squared weights, against the loss summed over all rows. */
  alpha: number;
  epochs: number;
  batch: number;
};

export const DESCENT_ALLOWED = {
  optimizer: oneOf('adam', 'momentum'),
  rate: between(1e-6, 100),
  alpha: between(0, 1e6),
  epochs: whole(1, 100_000),
  batch: whole(1, 100_000),
};

/** Epochs and batch size for some hundreds of steps on small data, and a few thousand on large. `share` scales them. */
export function schedule({ rows }: Shape, share = 1): Pick<DescentSettings, 'epochs' | 'batch'> {
  const epochs = Math.round(clamp((share * 1000) / Math.sqrt(rows), 6, 80));
  return { epochs, batch: rows > 1500 ? 64 : rows > 200 ? 32 : 16 };
}

export const descentOf = ({ optimizer, rate, epochs }: DescentSettings) => ({
  adam: optimizer === 'adam',
  rate,
  epochs,
});
