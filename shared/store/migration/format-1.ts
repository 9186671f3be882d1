/** What format 1 stored, as far as its migration reads it. */
import * as z from 'zod/mini';
import type { RunSummary } from '../../analysis/results/summary.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import type { Format1Model } from '../../learning/model/upgrade.ts';
import { runKeys } from '../keys.ts';
import { dataset } from '../schemas/dataset.ts';
import { artifactKind } from '../schemas/kind.ts';
import { programme } from '../schemas/programme.ts';
import { type ModelSelection, SELECTION } from '../schemas/run.ts';
import { score } from '../schemas/score.ts';

export interface Format1State {
  programme: string;
  revision: number;
  ledger: string | null;
  model: { run: string } | null;
  terms: { term: string; run: string | null; state: 'open' | 'closing' | 'closed' }[];
  waiting: { key: string; terms: string[] }[];
  log: { action: 'close' | 'reopen' | 'rollback' | 'erase'; by: string; at: string; term?: string; run?: string }[];
  format?: number;
}

export interface LedgerEntry {
  key: string;
  sha256: string;
  modified: number;
  /** The path of its evaluations. */
  parsed: string;
  terms: string[];
}

/** The files that counted at one time, oldest first. */
export interface Ledger {
  programme: Programme;
  drops: LedgerEntry[];
}

export interface Setup extends Pick<RunSummary, 'startedAt' | 'terms' | 'inputs' | 'notes' | 'source'> {
  programme: Programme;
  sequence: number;
  ledger: string;
  close?: { term: string; by: string };
  chunks: number;
  receipts: { drop: string; version: string; text: string }[];
}

const kind = <Content>(name: string, schema: z.ZodMiniType) =>
  artifactKind<Content>({ name, schema, personal: 'marked' });

const LEDGER = kind<Ledger>(
  'ledger',
  z.object({
    programme,
    drops: z.array(z.object({ key: z.string(), parsed: z.string(), terms: z.array(z.string()) })),
  }),
);
const DROP = kind<Dataset>('drop', dataset);
const HISTORY = kind<Dataset>('history', dataset);
const SETUP = kind<Setup>('setup', z.object({ programme, terms: z.array(z.string()), sequence: z.number() }));
const CHOICE = kind<ModelSelection>('choice', SELECTION.schema);
const MODEL = kind<Format1Model>('model', z.object({ kind: z.enum(['learned', 'fce']) }));
const SCORES = kind<Score[]>('scores', z.array(score));

export const ledgerAt = (path: string) => ({ path, kind: LEDGER });
export const dropAt = (path: string) => ({ path, kind: DROP });

export function format1Keys(ref: RunRef) {
  const { folder } = runKeys(ref);
  return {
    setup: SETUP.at(folder),
    history: HISTORY.at(folder),
    choice: CHOICE.at(folder),
    model: MODEL.at(folder),
    scores: (chunk: number) => SCORES.at(folder, chunk),
  };
}

/** Format 1 kept its artifacts directly in each run's folder, and later formats give none of their own there these names. */
export function isFormat1Artifact(path: string): boolean {
  return (
    path.split('/').length === 4 &&
    [LEDGER, DROP, HISTORY, SETUP, CHOICE, MODEL, SCORES].some((one) => one.matches(path))
  );
}
