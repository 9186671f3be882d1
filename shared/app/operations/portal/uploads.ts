/** Files that someone has uploaded and not yet sent. Each person has their own, and no run reads them. */
import { compareText } from '../../../domain/common/collections.ts';
import { sha256 } from '../../../domain/common/hash.ts';
import { Rejection } from '../../../domain/common/rejection.ts';
import type { InputFile } from '../../../domain/dataset.ts';
import { isIgnoredName } from '../../../intake/files/ignored.ts';
import { inMebibytes, MAX_BYTES } from '../../../intake/files/limits.ts';
import type { ObjectInfo, Objects } from '../../../store/objects.ts';
import { keyPart, UPLOADS } from '../../../store/portal/keys.ts';

/** What a file system takes, once the local store has escaped some characters. */
const MAX_NAME_BYTES = 160;

export interface Upload extends ObjectInfo {
  name: string;
}

function checkName(name: string): void {
  const refuse = (cause: string) => new Rejection([{ file: name, cause }]);
  if (/[/\\\p{Cc}]/u.test(name)) throw refuse('a name may hold no slash or control character; rename the file');
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw refuse('the name is too long; rename the file');
  if (isIgnoredName(name)) throw refuse('this is a hidden or temporary file');
}

export class Uploads {
  readonly prefix: string;
  readonly #drops: Objects;

  constructor(drops: Objects, programme: string, user: string) {
    this.#drops = drops;
    this.prefix = `${UPLOADS}${programme}/${keyPart(user)}/`;
  }

  async list(): Promise<Upload[]> {
    const keys = (await this.#drops.versions(this.prefix)).flatMap(({ key, current }) => (current ? key : []));
    const uploads = await Promise.all(
      keys.sort(compareText).map(async (key) => {
        const info = await this.#drops.head(key);
        return info ? { ...info, name: key.slice(this.prefix.length) } : [];
      }),
    );
    return uploads.flat();
  }

  /** A file takes the place of one of the same name. */
  async add(files: InputFile[]): Promise<void> {
    for (const { name } of files) checkName(name);
    for (const { name, bytes } of files) await this.#drops.put(this.prefix + name, bytes);
  }

  /** Checks the names again, since a browser may have written straight to the bucket. */
  async read(uploads: Upload[]): Promise<InputFile[]> {
    for (const { name } of uploads) checkName(name);
    if (totalSize(uploads) > MAX_BYTES) {
      throw new Rejection(
        `One upload takes ${inMebibytes(MAX_BYTES)} at most. Send the files one at a time, or split them.`,
      );
    }
    return Promise.all(
      uploads.map(async ({ name }) => {
        const bytes = await this.#drops.get(this.prefix + name);
        if (!bytes) throw new Rejection([{ file: name, cause: 'it has been removed; add it again' }]);
        return { name, bytes };
      }),
    );
  }

  async remove(names: string[]): Promise<void> {
    for (const version of await this.#drops.versions(this.prefix)) {
      if (names.includes(version.key.slice(this.prefix.length))) await this.#drops.destroy(version);
    }
  }
}

export const totalSize = (uploads: Upload[]) => uploads.reduce((total, { size }) => total + size, 0);

/** Changes if any file does, so that what is sent is what was checked. */
export const fingerprint = (uploads: Upload[]) =>
  sha256(JSON.stringify(uploads.map(({ name, version }) => [name, version])));
