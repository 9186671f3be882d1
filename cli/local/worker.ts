/** A worker thread that stands in for Lambda: it loads the real bundles and calls their handlers. */
import { randomUUID } from 'node:crypto';
import module from 'node:module';
import { parentPort } from 'node:worker_threads';
import type { HandlerName } from '../../functions/lib/catalogue.ts';
import { optimizeOnlyHotCode } from './compiler-thresholds.ts';
import { DIST } from './workflow.ts';

export interface Invocation {
  name: HandlerName;
  event: unknown;
  /** The function's timeout. */
  seconds: number;
  /** The variables that the stack would set. */
  environment: Record<string, string>;
}

export type WorkerMessage = Invocation | { preload: HandlerName[] };

export type WorkerReply = { result: unknown } | { error: { name: string; message: string } };

type Bundle = { handler(event: unknown, context: object): Promise<unknown> };
const load = (name: HandlerName): Promise<Bundle> => import(new URL(`functions/${name}.mjs`, DIST).href);

/** Settles once the main thread has all that was written, so that ending the worker loses no line of the log. */
const flush = (stream: NodeJS.WriteStream) => stream.writableLength && new Promise((done) => stream.write('', done));

async function invoke({ name, event, seconds, environment }: Invocation): Promise<WorkerReply> {
  Object.assign(process.env, environment);
  const deadline = Date.now() + seconds * 1000;
  const context = {
    functionName: name,
    awsRequestId: randomUUID(),
    getRemainingTimeInMillis: () => deadline - Date.now(),
  };
  try {
    const { handler } = await load(name);
    if (name === 'run-trials') optimizeOnlyHotCode();
    return { result: await handler(event, context) };
  } catch (error) {
    const { name, message } = error as Error;
    return { error: { name, message } };
  } finally {
    await Promise.all([process.stdout, process.stderr].map(flush));
  }
}

parentPort?.on('message', async (message: WorkerMessage) => {
  // A bundle that cannot load fails again, and is reported, when it is called.
  if ('preload' in message) await Promise.allSettled(message.preload.map(load));
  else parentPort?.postMessage(await invoke(message));
  module.flushCompileCache?.();
});
