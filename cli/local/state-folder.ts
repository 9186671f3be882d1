import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ClassicLevel } from 'classic-level';
import { Rejection } from '../../shared/domain/rejection.ts';
import { PARTIAL_FOLDER } from '../../shared/store/directory-objects.ts';
import { WORK } from '../../shared/store/keys.ts';

const LOCK_POLL_MS = 100;
const COPY_BATCH = 1000;

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** The files of a local state. */
export class StateFolder {
  readonly drops: string;
  readonly artifacts: string;
  readonly table: string;
  readonly log: string;
  /** Holds the request of the run under way. */
  readonly marker: string;
  readonly #lock: string;

  constructor(folder: string, { create }: { create: boolean }) {
    const root = resolve(folder);
    [this.drops, this.artifacts, this.table, this.log, this.marker, this.#lock] = [
      ...['drops', 'artifacts', 'table', 'workflow.log', 'running.json', 'lectern.lock'],
    ].map((name) => join(root, name));
    if (existsSync(this.#lock)) return;
    if (!create) throw new Rejection(`There is no state in ${folder}. Start with "lectern run FILE", or give --state.`);
    if (statSync(root, { throwIfNoEntry: false })?.isDirectory() === false) throw new Rejection(`${folder} is a file.`);
    mkdirSync(root, { recursive: true });
    const taken = readdirSync(root).find((name) => ['drops', 'artifacts', 'table'].includes(name));
    if (taken && !existsSync(this.#lock))
      throw new Rejection(`${folder} already holds a "${taken}" that is not Lectern's.`);
    mkdirSync(this.#lock, { recursive: true });
  }

  /** Waits for other commands. LevelDB's lock is the system's own, so a killed command leaves none behind. */
  async lock(): Promise<{ close(): Promise<void> }> {
    for (let attempt = 0; ; attempt++) {
      const lock = new ClassicLevel(this.#lock);
      try {
        await lock.open();
        this.#finishScrub();
        return lock;
      } catch (error) {
        if ((error as { cause?: { code?: string } }).cause?.code !== 'LEVEL_LOCKED') throw error;
      }
      if (attempt === 10) process.stderr.write('Waiting for another lectern command to finish…\n');
      await sleep(LOCK_POLL_MS);
    }
  }

  /** Removes what only a run under way needs. */
  tidy(): void {
    remove(join(this.artifacts, WORK));
    for (const bucket of [this.drops, this.artifacts]) remove(join(bucket, PARTIAL_FOLDER));
    remove(this.marker);
  }

  /** LevelDB keeps deleted keys in its files for a time, so the table is copied to new ones. */
  async scrubTable(): Promise<void> {
    const [from, to] = [this.table, `${this.table}.new`].map((path) => new ClassicLevel(path));
    const entries = from.iterator();
    for (let batch = await entries.nextv(COPY_BATCH); batch.length > 0; batch = await entries.nextv(COPY_BATCH)) {
      const puts = batch.map(([key, value]) => ({ type: 'put' as const, key, value }));
      await to.batch(puts, { sync: true });
    }
    await Promise.all([from.close(), to.close()]);
    renameSync(this.table, `${this.table}.old`);
    this.#finishScrub();
  }

  /** The copy is whole once the old table has been moved aside, and not before. */
  #finishScrub(): void {
    if (!existsSync(this.table) && existsSync(`${this.table}.old`)) renameSync(`${this.table}.new`, this.table);
    remove(`${this.table}.old`);
    remove(`${this.table}.new`);
  }
}
