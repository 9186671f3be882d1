import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ObjectInfo, Objects, ObjectVersion } from '../objects.ts';

/** What some file system would refuse or read as a path: reserved characters, and a leading or trailing dot. */
const UNSAFE = /[%<>:"\\|?*\p{Cc}]|^\.|\.$/gu;
/** Files being written. No escaped key starts with a dot. */
export const PARTIAL_FOLDER = '.partial';
const PUT_ATTEMPTS = 5;

const escapeSegment = (segment: string) =>
  segment.replace(UNSAFE, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
const unescapeSegment = (name: string) =>
  name.replace(/%([0-9a-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** Objects as files that only their owner can read. It keeps no old versions and sends no notifications. */
export class DirectoryObjects implements Objects {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  #path(key: string): string {
    return join(this.#root, ...key.split('/').map(escapeSegment));
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    const path = this.#path(key);
    return existsSync(path) ? readFileSync(path) : undefined;
  }

  async head(key: string): Promise<ObjectInfo | undefined> {
    const file = statSync(this.#path(key), { throwIfNoEntry: false });
    return file && { version: `${file.ino}-${file.mtimeMs}`, modified: file.mtimeMs, size: file.size, handled: false };
  }

  async put(key: string, content: Uint8Array | string): Promise<void> {
    const path = this.#path(key);
    const partial = join(this.#root, PARTIAL_FOLDER, randomUUID());
    for (let attempt = 1; ; attempt++) {
      try {
        for (const file of [path, partial]) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(partial, content, { mode: 0o600 });
        return renameSync(partial, path);
      } catch (error) {
        // A command that has just started clears away partial files, and may have taken this one from a server.
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || attempt === PUT_ATTEMPTS) throw error;
      }
    }
  }

  async versions(prefix: string): Promise<ObjectVersion[]> {
    const folder = this.#path(prefix);
    const found: ObjectVersion[] = [];
    for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
      const key = prefix + unescapeSegment(entry.name);
      if (entry.isDirectory()) found.push(...(await this.versions(`${key}/`)));
      else found.push({ key, version: '', current: true });
    }
    return found;
  }

  async deleteMarkers(): Promise<ObjectVersion[]> {
    return [];
  }

  async destroy({ key }: ObjectVersion): Promise<void> {
    rmSync(this.#path(key), { force: true });
  }
}
