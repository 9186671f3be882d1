import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import { Rejection } from '../../shared/domain/common/rejection.ts';

const LOCK_POLL_MS = 100;
const POLLS_BEFORE_NOTICE = 10;
const OWN_NAMES = ['drops', 'artifacts', 'table', 'table.sqlite'];

export const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** The files of a local state. */
export class StateFolder {
  readonly root: string;
  readonly drops: string;
  readonly artifacts: string;
  readonly table: string;
  readonly log: string;
  /** Holds the request of the run under way. */
  readonly running: string;
  readonly #lock: string;

  constructor(folder: string, { create }: { create: boolean }) {
    this.root = resolve(folder);
    this.drops = join(this.root, 'drops');
    this.artifacts = join(this.root, 'artifacts');
    this.table = join(this.root, 'table.sqlite');
    this.log = join(this.root, 'workflow.log');
    this.running = join(this.root, 'running.json');
    this.#lock = join(this.root, 'lectern-state.lock');
    if (this.#exists()) return;
    if (!create) throw new Rejection(`There is no state in ${folder}. Start with "lectern run FILE", or give --state.`);
    if (statSync(this.root, { throwIfNoEntry: false })?.isFile()) throw new Rejection(`${folder} is a file.`);
    mkdirSync(this.root, { recursive: true });
    const taken = readdirSync(this.root).find((name) => OWN_NAMES.includes(name));
    // Another command may have made the state in the meantime.
    if (taken && !this.#exists()) throw new Rejection(`${folder} already holds a "${taken}" that is not Lectern's.`);
  }

  /** The folder that marks a state of release 0.1, whose table is a LevelDB. */
  get levelDbMarker(): string {
    return join(this.root, 'lectern.lock');
  }

  #exists(): boolean {
    return existsSync(this.levelDbMarker) || existsSync(this.#lock);
  }

  /**
   * Waits for the state's lock, and returns the function that releases it.
   * It is the operating system's lock on an open file, so a killed process leaves none behind.
   */
  async lock(): Promise<() => void> {
    const file = openSync(this.#lock, 'a');
    for (let poll = 0; !tryLock(file); poll++) {
      if (poll === POLLS_BEFORE_NOTICE) process.stderr.write('Waiting for another lectern command to finish…\n');
      await sleep(LOCK_POLL_MS);
    }
    return () => closeSync(file);
  }
}
