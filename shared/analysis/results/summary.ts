import type { ColumnRole, Dataset } from '../../domain/dataset.ts';
import type { FactorAnalysis } from '../../learning/factors/analyze.ts';
import type { Drift, Estimate, LeaderboardEntry, TermValidation, Winner } from '../../learning/search/outcome.ts';

/** `accepted`: the files are kept, and there was nothing to score. */
export type RunStatus = 'running' | 'published' | 'accepted' | 'rejected' | 'held' | 'superseded' | 'failed';

/** The contents of run.json. It names no teacher. */
export interface RunSummary {
  format: number;
  version: string;
  run: string;
  programme: string;
  /** The terms that this run scored, oldest first. */
  terms: string[];
  startedAt: string;
  status: RunStatus;
  /** Why it was not published. */
  reason?: string;
  /** Set if the run was rejected, but its files wait for the office. */
  waiting?: true;
  seed: number;
  inputs: { file: string; sha256: string }[];
  /** A new search, a model that an earlier search found, or a method that needs no search. */
  source: 'search' | 'current-model' | 'mean' | 'fce';
  /** The run whose search found the model, if it was not this one. */
  modelRun?: string;
  counts: { evaluations: number; scored: number; withheld: number; rated: number };
  /** How many of the scores are the students' own overall rating. */
  observed?: number;
  columns: ColumnRole[];
  notes: string[];
  agreement?: Dataset['agreement'];
  /** Null with too few indicators or evaluations to analyse. */
  factors: FactorAnalysis | null;
  leaderboard: LeaderboardEntry[];
  /** Null, like `estimate`, without a search. */
  winner: Winner | null;
  estimate: Estimate | null;
  validation?: TermValidation;
  /** Null when there is no earlier term to compare with. */
  drift: Drift | null;
}
