import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import module from 'node:module';
import { Worker } from 'node:worker_threads';
import type { HandlerName } from '../../functions/lib/catalogue.ts';
import type { Invocation, WorkerMessage, WorkerReply } from './worker.ts';
import { DIST } from './workflow.ts';

/** More than a worker's default, so that garbage is collected less often. */
const YOUNG_GENERATION_MB = 96;

/** Worker threads, started as they are needed. Its caller makes no more calls at once than it wants workers. */
export class Pool {
  readonly #workers: Worker[] = [];
  readonly #busy = new Set<Worker>();
  readonly #log: string;

  /** `log` is the file that gets the handlers' output. */
  constructor(log: string) {
    this.#log = log;
  }

  #start(): Worker {
    const worker = new Worker(new URL('cli/worker.js', DIST), {
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
      env: { ...process.env, NODE_COMPILE_CACHE: module.getCompileCacheDir?.() ?? '' },
    });
    for (const output of [worker.stdout, worker.stderr]) output.on('data', (text) => appendFileSync(this.#log, text));
    // A worker that crashes rejects the call under way, and the next call starts a new one.
    worker.once('error', () => this.#workers.splice(this.#workers.indexOf(worker), 1));
    this.#workers.push(worker);
    return worker;
  }

  /** Has the worker at this position load bundles while it would otherwise be idle. */
  preload(position: number, names: HandlerName[]): void {
    (this.#workers[position] ?? this.#start()).postMessage({ preload: names } satisfies WorkerMessage);
  }

  /** Calls on the first idle worker, so that consecutive steps share one that is warm. */
  async call(invocation: Invocation): Promise<unknown> {
    const worker = this.#workers.find((candidate) => !this.#busy.has(candidate)) ?? this.#start();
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
