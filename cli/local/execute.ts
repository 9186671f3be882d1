import { StateMachine, type StateMachineDefinition } from 'aws-local-stepfunctions';
import type { Stopped } from '../../functions/record-failure.ts';
import type { OnStep } from '../../shared/app/operations/deployment.ts';
import type { RunRequest } from '../../shared/domain/run/run.ts';
import { STEPS, type Step } from '../../shared/domain/run/steps.ts';

/** Step Functions' limit on a state's input and output, which the local engine does not enforce. */
const PAYLOAD_BYTES = 256 * 1024;
/** The waits between retries are meant for AWS outages, so a local run cuts them short. */
const RETRY_MS = 20;
/** The steps that run once for each item of the list that the step before them returns. */
const MAPPED_STEPS: Step[] = ['run-trials', 'score', 'pages'];

export type Invoke = (step: Step, event: unknown) => Promise<unknown>;

function withinLimit<Payload>(payload: Payload): Payload {
  if (Buffer.byteLength(JSON.stringify(payload)) <= PAYLOAD_BYTES) return payload;
  throw Object.assign(new Error('A payload is over 256 KiB.'), { name: 'States.DataLimitExceeded' });
}

function withConcurrency(definition: StateMachineDefinition, workers: number): StateMachineDefinition {
  return JSON.parse(JSON.stringify(definition), (key, value) => (key === 'MaxConcurrency' ? workers : value));
}

/** What EventBridge would tell the record-failure handler. */
export function stoppedEvent(request: RunRequest, status: string): Stopped {
  return { detail: { status, input: JSON.stringify(request) } };
}

export interface Engine {
  definition: StateMachineDefinition;
  invoke: Invoke;
  workers: number;
}

/** Runs one execution of the synthesized state machine to its end. */
export async function execute({ definition, invoke, workers }: Engine, request: RunRequest, onStep: OnStep) {
  const underWay = new Set<Promise<unknown>>();
  let parts = { done: 0, total: 0 };
  let failed = false;

  const task = (step: Step) => async (event: unknown) => {
    // After a failure the engine goes on with a Map's queue, where AWS would drop it.
    if (failed && step !== 'record-failure') return null;
    if (step === 'record-failure') {
      failed = true;
      await Promise.allSettled(underWay);
    }
    const isPart = MAPPED_STEPS.includes(step);
    onStep(step, isPart ? parts : undefined);
    const call = invoke(step, withinLimit(event));
    underWay.add(call);
    const result = withinLimit((await call.finally(() => underWay.delete(call))) ?? null);
    if (Array.isArray(result)) parts = { done: 0, total: result.length };
    if (isPart) parts.done++;
    return result as null;
  };

  const machine = new StateMachine(withConcurrency(definition, workers), { validationOptions: { noValidate: true } });
  const overrides = {
    taskResourceLocalHandlers: Object.fromEntries(STEPS.map((step) => [step, task(step)])),
    retryIntervalOverrides: Object.fromEntries(STEPS.map((step) => [step, RETRY_MS])),
  };
  try {
    await machine.run(JSON.parse(JSON.stringify(request)), { overrides }).result;
  } catch (error) {
    const status = (error as Error).name === 'ExecutionTimeoutError' ? 'TIMED_OUT' : 'FAILED';
    await task('record-failure')(stoppedEvent(request, status));
  }
}
