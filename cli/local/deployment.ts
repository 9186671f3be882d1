import { existsSync } from 'node:fs';
import { availableParallelism, userInfo } from 'node:os';
import type { Deployment, OnStep } from '../../shared/app/operations/deployment.ts';
import type { RunRequest } from '../../shared/domain/run/run.ts';
import { Artifacts } from '../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { SqliteItems } from '../../shared/store/backends/sqlite-items.ts';
import { Table } from '../../shared/store/table.ts';
import { Runner } from './runner.ts';
import { StateFolder } from './state-folder.ts';

export interface LocalOptions {
  workers?: number;
  /** Starts a state if there is none. */
  create: boolean;
  /** For a server: holds the state's lock only during each run, so that commands can use the state meanwhile. */
  shared?: boolean;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user need not have a name.
    return `uid ${process.getuid?.()}`;
  }
}

/** The state in a folder, and the workflow on this machine's cores. Commands and runs on one state take turns. */
export async function openLocal(path: string, options: LocalOptions): Promise<Deployment> {
  const { workers = availableParallelism(), create, shared = false } = options;
  const folder = new StateFolder(path, { create });
  const unlock = await folder.lock();
  const runner = new Runner(folder, workers);
  let items: SqliteItems;
  try {
    items = new SqliteItems(folder.table);
    if (existsSync(folder.levelDbMarker)) {
      await (await import('./import-leveldb.ts')).importLevelDb(folder, items, () => items.vacuum());
    }
    await runner.recover();
  } catch (error) {
    await runner.close();
    unlock();
    throw error;
  }
  if (shared) unlock();

  async function runInTurn(request: RunRequest, onStep: OnStep): Promise<void> {
    const endTurn = await folder.lock();
    try {
      await runner.recover();
      await runner.run(request, onStep);
    } finally {
      endTurn();
    }
  }

  let lastRun: Promise<unknown> = Promise.resolve();
  function execute(request: RunRequest, onStep: OnStep): Promise<void> {
    const run = lastRun.then(() => (shared ? runInTurn(request, onStep) : runner.run(request, onStep)));
    lastRun = Promise.allSettled([run]);
    return run;
  }

  const started = new Set<string>();
  async function start(request: RunRequest): Promise<void> {
    if (started.has(request.run)) return;
    started.add(request.run);
    execute(request, () => {}).catch((error) => process.stderr.write(`Run ${request.run}: ${error.message}\n`));
  }

  let mustVacuum = false;
  const table = new Table(items);
  return {
    drops: new DirectoryObjects(folder.drops),
    artifacts: new Artifacts(new DirectoryObjects(folder.artifacts)),
    openTable: async () => table,
    start,
    execute,
    caller: async () => userName(),
    async announce() {},
    scrubOnClose() {
      mustVacuum = true;
    },
    async close() {
      await lastRun;
      await runner.close();
      if (mustVacuum) items.vacuum();
      items.close();
      if (!shared) unlock();
    },
  };
}
