import { posix } from 'node:path';
import { sha256 } from '../../domain/common/hash.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { originOf, type RunOptions, type RunRequest } from '../../domain/run/run.ts';
import { inMebibytes, MAX_BYTES } from '../../intake/files/limits.ts';
import { dropKey, PROGRAMME_NAME, runKeys } from '../../store/keys.ts';
import { readRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { type Decision, requestFor } from './decision.ts';

/** Their keys travel in the execution's input. */
const MAX_FILES = 200;
const MAX_TERM_BYTES = 80;

export interface FileToSend {
  name: string;
  bytes: Uint8Array;
  /** The folder that it came from, if known. It tells files of one name apart. */
  from?: string;
}

export interface Submission {
  programme: string;
  /** None, to score `term` again as it is, or only to change the programme file. */
  files: FileToSend[];
  /** The term of files that have no term column. */
  term?: string;
  /** A programme file to use from now on. */
  config?: Programme;
  options?: RunOptions;
  /** Takes a new version of a file however much it withdraws. */
  replace?: boolean;
  retrain?: boolean;
}

export const folderOf = ({ term }: Submission) => term?.trim().normalize() ?? UNDATED;

export const originOfFile = ({ name, from = posix.dirname(name) }: FileToSend) => originOf(from);

/** Refuses what can be refused without opening the state. */
export function checkSubmission(submission: Submission): void {
  const { programme, files } = submission;
  const term = folderOf(submission);
  if (files.length > MAX_FILES) throw new Rejection(`One run takes ${MAX_FILES} files at most.`);
  const twin = files.find(({ name }, i) => files.findIndex((other) => other.name === name) !== i);
  if (twin) throw new Rejection(`Two of the files are named ${twin.name}. Rename one.`);
  const large = files.find(({ bytes }) => bytes.length > MAX_BYTES);
  if (large)
    throw new Rejection([{ file: large.name, cause: `the file is over the limit of ${inMebibytes(MAX_BYTES)}` }]);
  if (!PROGRAMME_NAME.test(programme)) throw new Rejection("A programme's name has up to 40 letters, digits, - and _.");
  if (/^\.*$|\p{Cc}/u.test(term) || Buffer.byteLength(term) > MAX_TERM_BYTES) {
    throw new Rejection(`--term takes a name of up to ${MAX_TERM_BYTES} bytes, such as 2026-Fall.`);
  }
}

/** Puts files in the drop bucket, and returns the request of the run that takes them all or none. */
export async function sendFiles(store: Store, submission: Submission & Decision): Promise<RunRequest> {
  checkSubmission(submission);
  const { programme, files, config, options, replace, retrain, id } = submission;
  const term = folderOf(submission);
  const request = await requestFor(store, submission, {
    drops: files.map(({ name }) => dropKey(programme, term, name)),
    sent: files.map((file) => ({ sha256: sha256(file.bytes), origin: originOfFile(file) })),
    term: files.length === 0 && (retrain || submission.term !== undefined) ? term : undefined,
    configured: config !== undefined,
    ...{ options, replace, retrain },
  });
  if (id !== undefined && (await readRun(store.table, request))) return request;
  if (config) await store.artifacts.write(runKeys(request).config, { ...config, name: programme });
  for (const [i, key] of request.drops.entries()) await store.drops.put(key, files[i].bytes, { handled: true });
  return request;
}
