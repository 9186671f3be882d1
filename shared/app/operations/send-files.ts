import { Rejection } from '../../domain/common/rejection.ts';
import { UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { type RunOptions, type RunRequest, runId } from '../../domain/run/run.ts';
import { dropKey, PROGRAMME_NAME, runKeys } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';

/** Their keys travel in the execution's input. */
const MAX_FILES = 200;
const MAX_TERM_BYTES = 80;

export interface Submission {
  programme: string;
  files: { name: string; bytes: Uint8Array }[];
  /** The term of files that have no term column. */
  term?: string;
  /** A programme file to use from now on. */
  config?: Programme;
  options?: RunOptions;
}

const termOf = ({ term }: Submission) => term?.trim().normalize() ?? UNDATED;

/** Refuses what can be refused without opening the state. */
export function checkSubmission(submission: Submission): void {
  const { programme, files } = submission;
  const term = termOf(submission);
  if (files.length > MAX_FILES) throw new Rejection(`One run takes ${MAX_FILES} files at most.`);
  const twin = files.find(({ name }, i) => files.findIndex((other) => other.name === name) !== i);
  if (twin) throw new Rejection(`Two of the files are named ${twin.name}. Rename one.`);
  if (!PROGRAMME_NAME.test(programme)) throw new Rejection("A programme's name has up to 40 letters, digits, - and _.");
  if (/^\.*$|\p{Cc}/u.test(term) || Buffer.byteLength(term) > MAX_TERM_BYTES) {
    throw new Rejection(`--term takes a name of up to ${MAX_TERM_BYTES} bytes, such as 2026-Fall.`);
  }
}

/** Puts files in the drop bucket, and returns the request of the run that takes them all or none. */
export async function sendFiles({ drops, artifacts }: Omit<Store, 'table'>, submission: Submission) {
  checkSubmission(submission);
  const { programme, files, config, options } = submission;
  const keys = files.map(({ name }) => dropKey(programme, termOf(submission), name));
  const request: RunRequest = { programme, run: runId(), drops: keys, options, configured: config !== undefined };
  if (config) await artifacts.write(runKeys(request).config, { ...config, name: programme });
  for (const [i, key] of keys.entries()) await drops.put(key, files[i].bytes, { handled: true });
  return request;
}
