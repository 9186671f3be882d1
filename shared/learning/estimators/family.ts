import type { FitContext } from '../../numerics/fit-context.ts';
import type { Matrix } from '../../numerics/matrix.ts';
import type { InputKind } from '../inputs/input-kind.ts';
import type { Allowed } from './settings.ts';

export type { FitContext };

/** Hyperparameters, as the leaderboard shows them and a programme's grid names them. */
export type Settings = Record<string, number | string>;

export type Effort = 'standard' | 'paper';

export interface Examples {
  /** No missing values, and min-max scaled on these rows. Rows to predict may fall outside 0–1. */
  x: Matrix;
  /** Standardized ratings, or positions among the grades. A grade may be absent from these rows. */
  y: Float64Array;
  /** The number of grades; 0 for numeric ratings. */
  classes: number;
  /** Each row's teacher, as a number. A family's inner validation keeps a teacher's rows in one fold. */
  teachers: Int32Array;
}

export interface Shape {
  rows: number;
  inputs: number;
  classes: number;
}

/**
 * A kind of model. `State` is what it learned: plain objects, arrays, numbers, strings and typed
 * arrays outside the kernels' memory, so that it can be stored as it is.
 */
export interface Family<S extends Settings = Settings, State = unknown> {
  name: string;
  /** Whether a person can follow the fitted model by reading it. */
  readable: boolean;
  gradesOnly?: boolean;
  /** Every hyperparameter, with the value that a programme's grid gets by leaving it out. */
  defaults: S;
  /** What a programme's grid may give for each hyperparameter. */
  allowed: { [Name in keyof S]: Allowed };
  /** What its paper feeds it, and so the `paper` effort too; `all` when left out. */
  inputs?: InputKind;
  /** Its share of the standard search's budget, relative to other families; 1 when left out. */
  share?: number;
  /** The most promising chain first: the standard search admits chains in this order while its budget lasts. */
  grid(shape: Shape, effort: Effort): S[];
  /** Settings with the same key share work (a training run, a distance matrix) when fitted together. */
  chain(settings: S): string;
  /** Rough milliseconds on one core to fit these settings together once, from their sizes alone. */
  cost(shape: Shape, chain: readonly S[]): number;
  /** One state for each of the settings, in order. They all have the same `chain` key. */
  fit(examples: Examples, chain: readonly S[], context: FitContext): State[];
  /** One column of ratings, or a probability per grade. A row's result never depends on the other rows. */
  predict(state: State, x: Matrix): Matrix;
  /** `predict` for all the states of one `fit`, for families that can share that work too. */
  predictChain?(states: readonly State[], x: Matrix): Matrix[];
  /** The fuzzy families' rules, strongest on `x` first. */
  rules?(state: State, x: Matrix, count: number): FuzzyRule[];
}

/** Membership over one input's 0–1 range, sampled at evenly spaced points. */
export interface MembershipCurve {
  input: number;
  peak: number;
  samples: number[];
}

export interface FuzzyRule {
  /** Its share of the total firing strength. */
  strength: number;
  premises: MembershipCurve[];
  /** What it concludes at its own centre, as a row of `predict`. */
  conclusion: number[];
}

/** Every combination of the values, on top of `base`. */
export function combinations<S extends Settings>(base: S, axes: { [Name in keyof S]?: readonly S[Name][] }): S[] {
  return Object.entries(axes).reduce<S[]>(
    (partial, [name, values]) =>
      partial.flatMap((settings) => (values as S[string][]).map((value) => ({ ...settings, [name]: value }))),
    [base],
  );
}
