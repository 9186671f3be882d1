import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Score } from '../../domain/score.ts';
import type { Model } from '../../learning/model/model.ts';
import type { OutOfFold } from '../../learning/search/outcome.ts';
import type { RunSummary } from './summary.ts';

/** What one run produced: everything that reports and explanations are made from. */
export interface Results {
  summary: RunSummary;
  programme: Programme;
  /** The evaluations that this run scored, possibly of many terms. */
  dataset: Dataset;
  /** One per evaluation, in the same order. */
  scores: Score[];
  model: Model;
  /** From the search that found the model; empty without one. */
  outOfFold: OutOfFold[];
  /** The rated evaluations that the model learned from: all of them while its own run lasts, then the latest. */
  training: Dataset | null;
}
