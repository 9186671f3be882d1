import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import module from 'node:module';
import { Worker } from 'node:worker_threads';
import type { HandlerName } from '../../functions/lib/catalogue.ts';
import { SETTINGS } from '../../functions/lib/settings.ts';
import { goOffline } from '../../shared/store/offline.ts';
import type { Invocation, WorkerMessage, WorkerReply } from './worker.ts';
import { DIST } from './workflow.ts';

/** More than a worker's default, so that garbage is collected less often. */
const YOUNG_GENERATION_MB = 96;

/** A worker gets none of the shell's AWS or Lectern settings. Each call tells it where the state is. */
function startWorker(): Worker {
  goOffline();
  for (const name of Object.values(SETTINGS)) delete process.env[name];
  return new Worker(new URL('cli/worker.js', DIST), {
    stdout: true,
    stderr: true,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    env: { ...process.env, POWERTOOLS_SERVICE_NAME: 'local', NODE_COMPILE_CACHE: module.getCompileCacheDir?.() ?? '' },
  });
}

let spare: Worker | undefined;

/** Has a worker load the first step while the command is still loading itself. The next pool takes it over. */
export function startSpareWorker(): void {
  spare = startWorker();
  spare.postMessage({ preload: ['normalize'] } satisfies WorkerMessage);
  // A command that is refused must not wait for it.
  spare.unref();
}

/** Worker threads, started as they are needed. Its caller makes no more calls at once than it wants workers. */
export class Pool {
  readonly #workers: Worker[] = [];
  readonly #busy = new Set<Worker>();
  readonly #log: string;

  /** `log` is the file that gets the handlers' output. */
  constructor(log: string) {
    this.#log = log;
    if (spare) this.#add(spare);
    spare = undefined;
  }

  #add(worker = startWorker()): Worker {
    worker.ref();
    for (const output of [worker.stdout, worker.stderr]) output.on('data', (text) => appendFileSync(this.#log, text));
    // A worker that crashes rejects the call under way, and the next call starts a new one.
    worker.once('error', () => this.#workers.splice(this.#workers.indexOf(worker), 1));
    this.#workers.push(worker);
    return worker;
  }

  /** Has the worker at this position load bundles while it would otherwise be idle. */
  preload(position: number, names: HandlerName[]): void {
    while (this.#workers.length <= position) this.#add();
    this.#workers[position].postMessage({ preload: names } satisfies WorkerMessage);
  }

  /** Calls on the first idle worker, so that consecutive steps share one that is warm. */
  async call(invocation: Invocation): Promise<unknown> {
    const worker = this.#workers.find((candidate) => !this.#busy.has(candidate)) ?? this.#add();
    this.#busy.add(worker);
    worker.postMessage(invocation);
    const [reply] = (await once(worker, 'message').finally(() => this.#busy.delete(worker))) as [WorkerReply];
    if ('error' in reply) throw Object.assign(new Error(), reply.error);
    return reply.result;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
