/** Where everything lies in the two buckets. */

import { sha256 } from '../domain/common/hash.ts';
import type { Dataset } from '../domain/dataset.ts';
import type { Programme } from '../domain/programme/programme.ts';
import type { RunRef, TermRef } from '../domain/run/run.ts';
import type { Score } from '../domain/score.ts';
import type { Model } from '../learning/model/model.ts';
import type { Plan } from '../learning/search/plan.ts';
import type { BatchResult } from '../learning/search/run-batch.ts';
import type { Key } from './artifacts.ts';
import type { Analysis, Choice, Ledger, Setup } from './contents.ts';

export const INCOMING = 'incoming/';
export const RECEIPTS = 'receipts/';
export const INTAKE = 'intake/';
export const RUNS = 'runs/';
/** Needed only while a run lasts. */
export const WORK = 'work/';

export const PROGRAMME_NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/i;

/** A term such as 2026/27 is one folder, written 2026%2F27. */
export function dropKey(programme: string, term: string, file: string): string {
  return `${INCOMING}${programme}/${term.replace(/[%/]/g, encodeURIComponent)}/${file}`;
}

export function parseDropKey(key: string): { programme: string; term: string; file: string } | undefined {
  const [, programme = '', folder, ...path] = key.split('/');
  if (!key.startsWith(INCOMING) || !PROGRAMME_NAME.test(programme) || !folder || path.length === 0) return undefined;
  return { programme, term: folder.replace(/%2F|%25/gi, decodeURIComponent), file: path.join('/') };
}

export function receiptKey(drop: string): string {
  return `${RECEIPTS}${drop.slice(INCOMING.length)}.txt`;
}

export function isLedgerKey(key: string): boolean {
  return /\/ledger-\d+\.cbor$/.test(key);
}

/** Where a run keeps what it has for one term. A term's name is users' text, so the folder is named by its hash. */
export function termFolder({ programme, run, term }: TermRef): string {
  return `${RUNS}${programme}/${run}/terms/${sha256(term).slice(0, 12)}/`;
}

export function runKeys({ programme, run }: RunRef) {
  const folder = `${RUNS}${programme}/${run}/`;
  const work = `${WORK}${programme}/${run}/`;
  const intake = `${INTAKE}${programme}/${run}/`;
  return {
    folder,
    /** The run's terms and all earlier ones. */
    history: `${folder}history.cbor` as Key<Dataset>,
    setup: `${folder}setup.cbor` as Key<Setup>,
    manifest: `${folder}setup.cbor` as Key<Setup>,
    selection: `${folder}choice.cbor` as Key<Choice>,
    analysis: `${folder}analysis.cbor` as Key<Analysis>,
    choice: `${folder}choice.cbor` as Key<Choice>,
    model: `${folder}model.cbor` as Key<Model>,
    scores: (chunk: number) => `${folder}scores-${chunk}.cbor` as Key<Score[]>,
    scoresCsv: `${folder}scores.csv`,
    summary: `${folder}run.json`,
    report: `${folder}report.html`,
    teacherReport: (file: string) => `${folder}teachers/${file}`,
    /** The programme file that came with the command. */
    config: `${work}programme.cbor` as Key<Programme>,
    plan: `${work}plan.cbor` as Key<Plan>,
    trials: (batch: number) => `${work}trials-${batch}.cbor` as Key<BatchResult>,
    ledger: (sequence: number) => `${intake}ledger-${sequence}.cbor` as Key<Ledger>,
    parsed: (hash: string) => `${intake}drop-${hash}.cbor` as Key<Dataset>,
  };
}
