/** What the steps of a run leave for each other, and for later runs. */
import * as z from 'zod/mini';
import type { RunSummary } from '../../analysis/results/summary.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Exclusion } from '../../domain/history/log.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunOptions } from '../../domain/run/run.ts';
import type { Score } from '../../domain/score.ts';
import type { Term } from '../../domain/term.ts';
import type { FactorAnalysis } from '../../learning/factors/analyze.ts';
import type { Drift, OutOfFold } from '../../learning/search/outcome.ts';
import { dataset } from './dataset.ts';
import { artifactKind, freeText, storedKind, teacherId } from './kind.ts';
import { exclusion } from './log.ts';
import { datasetPacking } from './packed-evaluations.ts';
import { programme, runOptions } from './programme.ts';
import { score } from './score.ts';

/** What a model was made from. */
export interface Basis {
  options?: RunOptions;
  /** The versions of the terms whose ratings it learned, oldest first, and the folders of those ratings. */
  terms: { term: Term; version: number; data: string }[];
}

/** What intake decided that a run is to do. */
export interface Manifest extends Pick<RunSummary, 'startedAt' | 'terms' | 'inputs' | 'notes' | 'source'> {
  /** With the run's options applied. */
  programme: Programme;
  /** Of the run's entry in the log. */
  sequence: number;
  close?: { term: Term; by: string };
  retrain: boolean;
  /** The terms whose teachers' pages this run writes. */
  pages: Term[];
  /** The model to keep; in a search, the one that the new model is tested against. */
  incumbent: { run: string } | null;
  /** Null unless this run makes a model. */
  basis: Basis | null;
  /** The chunks to score. `keeps` says that some of their rows keep their published scores. */
  jobs: { term: Term; chunk: number; keeps: boolean }[];
  /** The run that was published for each of `terms` when this one was accepted, or null. */
  previous: (string | null)[];
  /** Open terms that the files repeat unchanged, and the runs that stay published for them. */
  unchanged: { term: Term; run: string }[];
}

const terms = z.array(z.string());

export const MANIFEST = artifactKind<Manifest>({
  name: 'manifest',
  personal: 'marked',
  schema: z.object({
    startedAt: z.string(),
    terms,
    inputs: z.array(z.object({ file: freeText, sha256: z.string() })),
    notes: z.array(freeText),
    source: z.string(),
    programme,
    sequence: z.number(),
    close: z.optional(z.object({ term: z.string(), by: z.string() })),
    retrain: z.boolean(),
    pages: terms,
    incumbent: z.nullable(z.object({ run: z.string() })),
    basis: z.nullable(
      z.object({
        options: z.optional(runOptions),
        terms: z.array(z.object({ term: z.string(), version: z.number(), data: z.string() })),
      }),
    ),
    jobs: z.array(z.object({ term: z.string(), chunk: z.number(), keeps: z.boolean() })),
    previous: z.array(z.nullable(z.string())),
    unchanged: z.array(z.object({ term: z.string(), run: z.string() })),
  }),
});

/** What the office gives with a request, and what may name a person. */
export interface Annotation {
  reason?: string;
  exclusions: Exclusion[];
}

export const ANNOTATION = artifactKind<Annotation>({
  name: 'annotation',
  personal: 'marked',
  schema: z.object({ reason: z.optional(freeText), exclusions: z.array(exclusion) }),
});

export interface Receipt {
  /** The drop's term folder, and its path below that. */
  folder: Term;
  name: string;
  /** The version of the drop that the run read. */
  version: string;
  text: string;
}

export const RECEIPT_LIST = artifactKind<Receipt[]>({
  name: 'receipts',
  personal: 'marked',
  schema: z.array(z.object({ folder: z.string(), name: freeText, version: z.string(), text: freeText })),
});

/** The run's own evaluations, with as many of earlier terms as its drift test and its search need. */
export const HISTORY = artifactKind<Dataset>({
  name: 'stacked',
  personal: 'marked',
  schema: dataset,
  packing: datasetPacking,
});

/** For each row of a chunk, the published score that it keeps, or null. */
export const KEPT_SCORES = artifactKind<(Score | null)[]>({
  name: 'kept',
  personal: 'marked',
  schema: z.array(z.nullable(score)),
});

export interface Analysis {
  factors: FactorAnalysis | null;
  drift: Drift | null;
}

export const ANALYSIS = artifactKind<Analysis>({
  name: 'analysis',
  personal: 'none',
  schema: z.object({
    factors: z.nullable(z.object({ indicators: z.array(z.string()), loadings: z.array(z.unknown()) })),
    drift: z.nullable(z.object({ reference: z.number(), indicators: z.array(z.object({ name: z.string() })) })),
  }),
});

const outOfFold = z.array(z.object({ teacher: teacherId, section: z.string(), term: z.string() }));

/** For all the ratings that a search learned from. The selection keeps those of the run's own terms. */
export const OUT_OF_FOLD = artifactKind<OutOfFold[]>({ name: 'predictions', personal: 'marked', schema: outOfFold });

/** Which model scores the run, and the evidence for it. */
export interface ModelSelection
  extends Pick<RunSummary, 'leaderboard' | 'winner' | 'estimate' | 'validation' | 'notes'> {
  /** The run that stores the model. */
  modelRun: string;
  /** Why the run is held, or null. */
  held: string | null;
  outOfFold: OutOfFold[];
}

export const SELECTION = artifactKind<ModelSelection>({
  name: 'selection',
  personal: 'marked',
  schema: z.object({
    modelRun: z.string(),
    held: z.nullable(z.string()),
    leaderboard: z.array(z.object({ family: z.string() })),
    winner: z.nullable(z.object({ family: z.string() })),
    estimate: z.nullable(z.object({ ratings: z.number() })),
    validation: z.optional(z.object({ term: z.string(), replaces: z.boolean() })),
    notes: z.array(freeText),
    outOfFold,
  }),
});

/** The runs that a run's publication replaced, in the order of its terms. */
export const REPLACED_RUNS = artifactKind<(string | null)[]>({
  name: 'replaced',
  personal: 'none',
  schema: z.array(z.nullable(z.string())),
});

/** run.json, which is stored as JSON for people and programs to read. */
export const SUMMARY = storedKind<Pick<RunSummary, 'programme' | 'run' | 'status' | 'terms'> & Partial<RunSummary>>({
  name: 'run.json',
  personal: 'marked',
  schema: z.object({
    programme: z.string(),
    run: z.string(),
    status: z.string(),
    terms,
    reason: z.optional(freeText),
    inputs: z.optional(z.array(z.object({ file: freeText, sha256: z.string() }))),
    notes: z.optional(z.array(freeText)),
  }),
});
