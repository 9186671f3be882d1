import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism, userInfo } from 'node:os';
import { SETTINGS, setting } from '../../functions/lib/settings.ts';
import type { Deployment } from '../../shared/app/operations/deployment.ts';
import { Artifacts } from '../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../shared/store/directory-objects.ts';
import { goOffline } from '../../shared/store/offline.ts';
import { readBlueprint } from './blueprint.ts';
import type { Invoke } from './execute.ts';
import { Pool } from './pool.ts';
import { StateFolder } from './state-folder.ts';

/** The environment that the stack would give the handlers, and nothing that the shell says. */
function pointAt(folder: StateFolder): void {
  goOffline();
  for (const name of Object.values(SETTINGS)) delete process.env[name];
  Object.assign(process.env, {
    POWERTOOLS_SERVICE_NAME: 'local',
    [SETTINGS.drops]: folder.drops,
    [SETTINGS.artifacts]: folder.artifacts,
  });
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user need not have a name.
    return `uid ${process.getuid?.()}`;
  }
}

/** The state in a folder, and the workflow on this machine's cores. Other commands wait until it is closed. */
export async function openLocal(path: string, options: { workers?: number; create: boolean }): Promise<Deployment> {
  const { workers = availableParallelism(), create } = options;
  const folder = new StateFolder(path, { create });
  const lock = await folder.lock();
  pointAt(folder);
  const pool = new Pool({ log: folder.log });
  if (create) pool.preload(0, ['normalize']);
  const { definition, table: schema, timeoutSeconds } = readBlueprint();
  const { environment, close: closeTable } = await (await import('./table-server.ts')).startTable(schema, folder.table);
  Object.assign(process.env, environment);
  const invoke: Invoke = (name, event) => pool.call({ name, event, environment, seconds: timeoutSeconds[name] });

  if (existsSync(folder.marker)) {
    const { stoppedEvent } = await import('./execute.ts');
    await invoke('record-failure', stoppedEvent(JSON.parse(readFileSync(folder.marker, 'utf8')), 'ABORTED'));
  }
  folder.tidy();

  let scrub = false;
  return {
    drops: new DirectoryObjects(folder.drops),
    artifacts: new Artifacts(new DirectoryObjects(folder.artifacts)),
    openTable: async () => new (await import('../../shared/store/table.ts')).Table(setting('table')),
    async execute(request, onStep) {
      const { execute } = await import('./execute.ts');
      if (workers > 1) pool.preload(1, ['run-trials', 'score']);
      writeFileSync(`${folder.marker}.new`, JSON.stringify(request));
      renameSync(`${folder.marker}.new`, folder.marker);
      await execute({ definition, invoke, workers }, request, onStep);
      folder.tidy();
    },
    caller: async () => userName(),
    async announce() {},
    scrubOnClose() {
      scrub = true;
    },
    async close() {
      await Promise.all([pool.close(), closeTable()]);
      if (scrub) await folder.scrubTable();
      await lock.close();
    },
  };
}
