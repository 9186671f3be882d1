import type { EstimatorSpec, WeightedEstimator } from '../model/learned.ts';

/** Cross-validated error: `rmse` and `mae` for numeric ratings, `accuracy` and `brier` for grades. */
export interface Measures {
  rmse?: number;
  mae?: number;
  accuracy?: number;
  brier?: number;
}

/** A family's best trial, and the budget that the family had. */
export interface LeaderboardEntry extends EstimatorSpec, Measures {
  /** Of `rmse`, or of `brier` for grades. */
  standardError?: number;
  trials: number;
  /** Models fitted, over all folds. */
  fits: number;
  diverged: number;
  timedOut: number;
  seconds: number;
}

export interface Winner {
  family: string;
  /** One member with weight 1, unless the winner is a blend. */
  members: WeightedEstimator[];
}

/** The error to expect on new teachers, corrected for having picked the winner. */
export interface Estimate extends Measures {
  ratings: number;
  teachers: number;
  /** Predicting the average rating for everyone. */
  average: Measures;
  /** The plain mean of the indicators. */
  indicatorMean: Measures | null;
}

/** What a rated evaluation scores under models that never saw its teacher. */
export interface OutOfFold {
  teacher: string;
  section: string;
  term: string;
  score: number;
  grade: string;
}

/** The new model and the current one, both trained on earlier terms and tested on the latest rated term. */
export interface TermValidation {
  term: string;
  ratings: number;
  challenger: Measures;
  incumbent: Measures | null;
  replaces: boolean;
}

export interface Drift {
  /** The earlier terms' evaluations that this run was compared with. */
  reference: number;
  /** `distance` is Kolmogorov and Smirnov's; `shift` is the change in the mean, in earlier standard deviations. */
  indicators: { name: string; distance: number; shift: number; drifted: boolean }[];
}
