/** The entries of a programme's log. They are only ever added, and what counts for a run follows from them. */
import type { RunOptions } from '../run/run.ts';
import type { TeacherId } from '../teacher.ts';
import type { Term } from '../term.ts';

/** Rosters belong to no one term. Their versions are kept under this name, which no term can have. */
export const ROSTERS: Term = '';

/** Stands in the log for whoever put a file in the bucket. */
export const UNKNOWN_SENDER = 'upload';

/** One version of a file, as it was sent. */
export interface SentFile {
  id: string;
  /** Its path below its term's folder. */
  name: string;
  /** The term that its folder or `--term` named. */
  folder: Term;
  /** A hash of the folder that it came from, which tells physics/export.csv from chemistry/export.csv. */
  origin: string;
  sha256: string;
  /** The bucket's version of the drop, so that no upload is taken twice. */
  version: string;
  /** The id of the programme file under which it was first read. */
  programme: string;
}

export interface Exclusion {
  teacher: TeacherId;
  section: string;
  reason: string;
  /** Set on a decision that ends the evaluation's exclusion. */
  isLifted?: boolean;
}

/** What a decision did to a term's rated evaluations. `revised` is any withdrawal or correction. */
export type RatingsChange = 'same' | 'added' | 'excluded' | 'revised';

/** What a run's decision did to one term. */
export interface TermUpdate {
  term: Term;
  /** Ids of files. */
  added: string[];
  removed: string[];
  /** The id of the programme file under which the term's files were joined. */
  programme: string;
  /** The folder of the joined evaluations; null while there are none. */
  data: string | null;
  /** Whether the term's files, evaluations or model changed. Only then is there something to roll back. */
  changed: boolean;
  /** Whether the run has scores for the term. */
  scored: boolean;
  ratings: RatingsChange;
}

export interface RunDecision {
  action: 'accept' | 'retrain' | 'exclude' | 'close';
  run: string;
  files: SentFile[];
  exclusions: Exclusion[];
  updates: TermUpdate[];
  /** Ids of waiting files that wait no longer. */
  ends: string[];
}

export interface WaitingFile extends SentFile {
  /** Ids of the accepted files that it would replace. */
  replaces: string[];
}

/** Files that were turned away until their terms are reopened, or until the office accepts what they withdraw. */
export interface Wait {
  action: 'wait';
  run: string;
  why: 'closed' | 'withdraws';
  message: string;
  terms: Term[];
  files: WaitingFile[];
  ends: string[];
  /** What else came with them. */
  sentWith: { programme?: string; options?: RunOptions; replace?: boolean; retrain?: boolean };
}

export interface Rollback {
  action: 'rollback' | 'withdraw';
  /** Each term's version from now on, by its entry's sequence number, and the run that is published for it. */
  terms: { term: Term; version: number | null; run: string | null }[];
  /** The programme file in force from now on. */
  programme: string | null;
}

export type Action =
  | RunDecision
  | Wait
  | Rollback
  | { action: 'programme'; run: string; programme: string }
  | { action: 'decline'; ends: string[] }
  | { action: 'reopen' | 'release'; term: Term }
  | { action: 'erase' };

/** Who decided, and why. */
export interface Signature {
  by: string;
  reason?: string;
  /** Chosen by the caller, so that a repeated request can be recognised. */
  id?: string;
}

export type LogEntry<Kind extends Action = Action> = Kind & Signature & { sequence: number; at: string };
