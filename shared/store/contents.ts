/** What the steps of a run leave for each other, and for later runs. */

import type { RunSummary } from '../analysis/results/summary.ts';
import type { Dataset } from '../domain/dataset.ts';
import type { Programme } from '../domain/programme/programme.ts';
import type { FactorAnalysis } from '../learning/factors/analyze.ts';
import type { Drift, OutOfFold } from '../learning/search/outcome.ts';
import type { Key } from './artifacts.ts';
import type { CurrentModel } from './programme-state.ts';

export interface LedgerEntry {
  key: string;
  sha256: string;
  modified: number;
  /** Its evaluations, which outlive the raw file. */
  parsed: Key<Dataset>;
  /** A hash of the programme settings under which it was read. */
  settings: string;
  /** The terms for which it counts. A later version of the file, or a rollback, takes some away. */
  terms: string[];
}

/** A programme's accepted input. */
export interface Ledger {
  programme: Programme;
  /** Oldest first. */
  drops: LedgerEntry[];
}

export interface Receipt {
  drop: string;
  /** The version that the run read. */
  version: string;
  text: string;
}

/** What intake decided. */
export interface Setup extends Pick<RunSummary, 'startedAt' | 'terms' | 'inputs' | 'notes' | 'source'> {
  /** With the run's options applied. */
  programme: Programme;
  sequence: number;
  ledger: Key<Ledger>;
  close?: { term: string; by: string };
  basis: CurrentModel['basis'];
  /** The current model, if it can score this run. */
  incumbent: CurrentModel | null;
  /** How many parts the scores are made and stored in. */
  chunks: number;
  receipts: Receipt[];
  /** The terms whose teachers' pages this run writes. */
  pages: string[];
}

export interface Analysis {
  factors: FactorAnalysis | null;
  drift: Drift | null;
}

/** Which model scores the run, and the evidence for it. */
export interface Choice extends Pick<RunSummary, 'leaderboard' | 'winner' | 'estimate' | 'validation' | 'notes'> {
  /** The run that stores the model. */
  modelRun: string;
  /** Why the results must not be published. */
  held: string | null;
  outOfFold: OutOfFold[];
}

export type Manifest = Setup;
export type ModelSelection = Choice;
