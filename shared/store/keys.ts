/** Where everything lies in the two buckets. */
import { sha256 } from '../domain/common/hash.ts';
import { UNDATED } from '../domain/dataset.ts';
import type { RunRef, TermRef } from '../domain/run/run.ts';
import type { Term } from '../domain/term.ts';
import { MODEL, PLAN, TRIALS } from './schemas/model.ts';
import { PROGRAMME } from './schemas/programme.ts';
import {
  ANALYSIS,
  ANNOTATION,
  HISTORY,
  KEPT_SCORES,
  MANIFEST,
  OUT_OF_FOLD,
  RECEIPT_LIST,
  REPLACED_RUNS,
  SELECTION,
} from './schemas/run.ts';
import { READING } from './schemas/term.ts';

export const INCOMING = 'incoming/';
export const RECEIPTS = 'receipts/';
/** Accepted and waiting files, under their hashes. It is in the drop bucket, whose retention covers it. */
export const FILES = 'files/';
export const INTAKE = 'intake/';
export const RUNS = 'runs/';
/** Needed only while a run lasts. */
export const WORK = 'work/';

export const PROGRAMME_NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/i;

/** A term such as 2026/27 is one folder, written 2026%2F27. */
const folderName = (term: Term) => term.replace(/[%/]/g, encodeURIComponent);

/** A term's name is users' text, so its artifacts go by its hash. */
const termHash = (term: Term) => sha256(term).slice(0, 12);

export function dropKey(programme: string, term: Term, file: string): string {
  return `${INCOMING}${programme}/${folderName(term)}/${file}`;
}

export function parseDropKey(key: string): { programme: string; term: Term; file: string } | undefined {
  const [, programme = '', folder, ...path] = key.split('/');
  if (!key.startsWith(INCOMING) || !PROGRAMME_NAME.test(programme) || !folder || path.length === 0) return undefined;
  return { programme, term: folder.replace(/%2F|%25/gi, decodeURIComponent), file: path.join('/') };
}

/** How messages name a drop: by its term's folder and its file. */
export function dropName({ folder, name }: { folder: Term; name: string }): string {
  return folder === UNDATED ? name : `${folderName(folder)}/${name}`;
}

export function receiptKey(drop: string): string {
  return `${RECEIPTS}${drop.slice(INCOMING.length)}.txt`;
}

export function fileKey(programme: string, hash: string): string {
  return `${FILES}${programme}/${hash}`;
}

export function programmeKey(programme: string, id: string) {
  return PROGRAMME.at(`${INTAKE}${programme}/`, id);
}

/** A file's rows for one term, as they read under one programme file. */
export function readingKey(programme: string, file: { id: string; programme: string }, term: Term) {
  return READING.at(`${INTAKE}${programme}/${file.id}/${file.programme}/`, termHash(term));
}

/** Where a run keeps what it has for one term. */
export function termFolder({ programme, run, term }: TermRef): string {
  return `${RUNS}${programme}/${run}/terms/${termHash(term)}/`;
}

export function runKeys({ programme, run }: RunRef) {
  const folder = `${RUNS}${programme}/${run}/`;
  const work = `${WORK}${programme}/${run}/`;
  return {
    folder,
    manifest: MANIFEST.at(folder),
    receipts: RECEIPT_LIST.at(folder),
    analysis: ANALYSIS.at(folder),
    selection: SELECTION.at(folder),
    model: MODEL.at(folder),
    replaced: REPLACED_RUNS.at(folder),
    scoresCsv: `${folder}scores.csv`,
    teachersCsv: `${folder}teachers.csv`,
    summary: `${folder}run.json`,
    report: `${folder}report.html`,
    teacherReport: (file: string) => `${folder}teachers/${file}`,
    /** The programme file that came with the command. */
    config: PROGRAMME.at(work),
    annotation: ANNOTATION.at(work),
    history: HISTORY.at(work),
    plan: PLAN.at(work),
    trials: (batch: number) => TRIALS.at(work, batch),
    outOfFold: OUT_OF_FOLD.at(work),
    kept: (job: number) => KEPT_SCORES.at(work, job),
  };
}
