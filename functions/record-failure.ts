import middy from '@middy/core';
import { recordFailure } from '../shared/app/steps/record-failure.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { announceIfPublished } from './lib/announce.ts';
import { logger, observe } from './lib/observe.ts';
import { measureOutcome } from './lib/run-metrics.ts';
import { openStore } from './lib/store.ts';

/** From the workflow's own catch. */
type Caught = RunRequest & { error: { Error?: string; Cause?: unknown } };

/** From EventBridge, for what no catch sees: a timeout of the whole execution, or an abort. */
export interface Stopped {
  detail: { status: string; input: string };
}

/** Lambda's cause is JSON that holds the handler's message. */
function messageOf(cause: unknown): string {
  try {
    return JSON.parse(String(cause)).errorMessage ?? '';
  } catch {
    return typeof cause === 'string' ? cause : '';
  }
}

/** Lambda kills a function that outgrows its memory, or Node aborts first when its heap is full. */
const MEMORY_ADVICE = new Map([
  ['Runtime.OutOfMemory', 'It ran out of memory: raise memoryMb.'],
  ['Runtime.ExitError', 'It most likely ran out of memory: raise memoryMb.'],
]);

function reasonOf({ Error: name = 'an error', Cause }: Caught['error']): string {
  return [`A step failed with ${name}.`, MEMORY_ADVICE.get(name), messageOf(Cause)].filter(Boolean).join(' ');
}

function failureOf(event: Caught | Stopped): [RunRequest, string] {
  if ('error' in event) return [event, reasonOf(event.error)];
  return [JSON.parse(event.detail.input), `The execution ended as ${event.detail.status}.`];
}

async function record(event: Caught | Stopped): Promise<void> {
  const [request, reason] = failureOf(event);
  logger.appendKeys({ programme: request.programme, run: request.run });
  const summary = await recordFailure(await openStore(), request, reason);
  if (!summary) return;
  await announceIfPublished(summary);
  measureOutcome(summary);
}

export const handler = middy(record).use(observe('record-failure'));
