import { unique } from '../../domain/common/collections.ts';
import type { Family, Settings, Shape } from '../estimators/family.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import type { EstimatorSpec } from '../model/learned.ts';

export interface Trial {
  inputs: InputKind;
  settings: Settings;
}

/**
 * One run of successive halving: trials of one family that are cross-validated a fold at a time. After each fold the
 * worst are dropped, as many as the budget requires.
 */
export interface Bracket {
  family: string;
  trials: Trial[];
  /** See `EstimatorSpec.sample`. */
  sample?: number;
  /** Milliseconds by `Family.cost`, for all folds. */
  budget: number;
}

/** The size of one fold's training rows. */
export type Shapes = Record<InputKind, Shape>;

/** The trials that can be fitted together. */
export function chainsOf<Entry extends Trial>(family: Family, trials: readonly Entry[]): Entry[][] {
  return [...Map.groupBy(trials, ({ inputs, settings }) => `${inputs} ${family.chain(settings)}`).values()];
}

/** What the search itself spends on a trial in a fold: predicting, scaling back and measuring. */
const HANDLING = { perTrial: 0.02, perRow: 4e-5 };

export function chainCost(family: Family, shapes: Shapes, chain: readonly Trial[], sample?: number): number {
  const shape = shapes[chain[0].inputs];
  const settings = chain.map((trial) => trial.settings);
  const fitting = family.cost({ ...shape, rows: Math.min(shape.rows, sample ?? shape.rows) }, settings);
  return fitting + chain.length * (HANDLING.perTrial + HANDLING.perRow * shape.rows);
}

/** The cost of the trials in one fold. */
export function foldCost(family: Family, shapes: Shapes, trials: readonly Trial[], sample?: number): number {
  return chainsOf(family, trials).reduce((total, chain) => total + chainCost(family, shapes, chain, sample), 0);
}

/** Names a family together with its kind of input. */
export const estimatorKey = ({ family, inputs }: EstimatorSpec): string => `${family} ${inputs}`;

/** The `count` entries with the least loss in each group. */
export function bestOfEach<Entry extends { loss: number }>(
  entries: readonly Entry[],
  groupOf: (entry: Entry) => string,
  count: number,
): Entry[] {
  return [...Map.groupBy(entries, groupOf).values()].flatMap((group) =>
    group.sort((a, b) => a.loss - b.loss).slice(0, count),
  );
}

/**
 * Goes down the ranking and keeps each trial that still fits into `limit` for one fold, and always the first.
 * Each kind of input has its best trial moved to the front, since a blend gains most from unlike members.
 */
export function survivors<Entry extends Trial>(
  ranking: readonly Entry[],
  limit: number,
  costOf: (trials: readonly Trial[]) => number,
): Entry[] {
  if (costOf(ranking) <= limit) return [...ranking];
  const leaders = [...Map.groupBy(ranking, ({ inputs }) => inputs).values()].map(([leader]) => leader);
  const kept: Entry[] = [];
  for (const trial of unique([...leaders, ...ranking])) {
    if (kept.length === 0 || costOf([...kept, trial]) <= limit) kept.push(trial);
  }
  return kept;
}
