/** Finds what a request refers to: its drops or its waiting files, and what was uploaded with it. */
import { posix } from 'node:path';
import { sha256 } from '../../domain/common/hash.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { History } from '../../domain/history/history.ts';
import type { SentFile } from '../../domain/history/log.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { originOf } from '../../domain/run/run.ts';
import { inMebibytes, MAX_BYTES } from '../../intake/files/limits.ts';
import { dropName, fileKey, parseDropKey, programmeKey, runKeys } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';
import type { Submitted, Upload } from './intake.ts';

const refusal = (file: Pick<SentFile, 'name' | 'folder'>, cause: string) =>
  new Rejection([{ file: dropName(file), cause }]);

async function uploadOf({ drops }: Store, request: RunRequest, i: number): Promise<Upload> {
  const [key, sent] = [request.drops[i], request.sent?.[i]];
  const [place, object] = [parseDropKey(key), await drops.head(key)];
  if (!place) throw new Error('A run was asked to read a key that is not a drop.');
  const file = { name: place.file, folder: place.term, version: object?.version ?? '' };
  async function read() {
    if (object && object.size > MAX_BYTES) {
      await drops.destroy({ key, version: object.version, current: true });
      throw refusal(file, `the file is over the limit of ${inMebibytes(MAX_BYTES)}, and was not kept`);
    }
    const bytes = object && (await drops.get(key));
    if (!bytes) throw refusal(file, 'the file was deleted before it could be read');
    if (sent && sent.sha256 !== sha256(bytes)) {
      throw refusal(file, 'another file was sent under this name before this one could be read. Send it again');
    }
    return bytes;
  }
  return { ...file, origin: sent?.origin ?? originOf(posix.dirname(place.file)), read };
}

/** Undefined if the request is for files that wait no longer. */
export async function findSubmitted(
  store: Store,
  request: RunRequest,
  waits: History['waiting'],
): Promise<Submitted | undefined> {
  const { artifacts, drops } = store;
  const keys = runKeys(request);
  const annotation = request.annotated ? await artifacts.read(keys.annotation) : { exclusions: [] };
  if (request.waiting === undefined) {
    const uploads = await Promise.all(request.drops.map((_, i) => uploadOf(store, request, i)));
    return { request, annotation, uploads, given: request.configured ? await artifacts.read(keys.config) : undefined };
  }
  const wait = waits.find(({ sequence }) => sequence === request.waiting);
  if (!wait) return undefined;
  const { programme, options, replace, retrain } = wait.sentWith;
  const uploads = wait.files.map(({ name, folder, origin, version, sha256: hash }) => ({
    ...{ name, folder, origin, version },
    async read() {
      const bytes = await drops.get(fileKey(request.programme, hash));
      if (!bytes) throw refusal({ name, folder }, 'the file has waited past its retention. Send it again');
      return bytes;
    },
  }));
  const given = programme === undefined ? undefined : await artifacts.read(programmeKey(request.programme, programme));
  return { request: { ...request, options, retrain, replace: request.replace || replace }, annotation, uploads, given };
}
