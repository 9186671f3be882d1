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
  close?: { term: string; by: string };
  options?: RunOptions;
  /** Whether a programme file was uploaded with the run. */
  configured?: boolean;
}

/** Ids sort by time. The same event gives the same id, and an id runs only once. */
export function runId(time = new Date(), event: string = randomUUID()): string {
  return `${time.toISOString().replace(/[-:.]/g, '')}-${sha256(event).slice(0, 10)}`;
}
