import { randomUUID } from 'node:crypto';
import { sha256 } from '../common/hash.ts';
import type { SearchSettings } from '../programme/scoring.ts';

export interface RunRef {
  programme: string;
  run: string;
}

/** One of a run's terms. */
export interface TermRef extends RunRef {
  term: string;
}

/** What a command line may set for one run, over the programme file. */
export interface RunOptions {
  models?: string[];
  effort?: SearchSettings['effort'];
  seed?: number;
}

/** The input of an execution. */
export interface RunRequest extends RunRef {
  /** Keys of new drops, taken all together or not at all. */
  drops: string[];
  /** For drops that a command or the portal sent: each one's hash, and a hash of the folder that it came from. */
  sent?: { sha256: string; origin: string }[];
  /** Runs the files that wait under this entry of the log. */
  waiting?: number;
  close?: { term: string; by: string };
  /** The term to retrain or to exclude from, in a run without files. */
  term?: string;
  /** Whether a reason or an exclusion was uploaded with the run. Erasure cannot reach an execution's input. */
  annotated?: boolean;
  excludes?: boolean;
  /** Who asked, for the log. A drop in the bucket has no known sender. */
  by?: string;
  options?: RunOptions;
  /** Whether a programme file was uploaded with the run. */
  configured?: boolean;
  /** Takes a new version of a file however much it withdraws. */
  replace?: boolean;
  retrain?: boolean;
}

/** Ids sort by time. The same event gives the same id, and an id runs only once. */
export function runId(time = new Date(), event: string = randomUUID()): string {
  return `${time.toISOString().replace(/[-:.]/g, '')}-${sha256(event).slice(0, 10)}`;
}

/** Stands for the folder that a file came from, whose name may be a person's. */
export function originOf(folder: string): string {
  return sha256(folder).slice(0, 12);
}
