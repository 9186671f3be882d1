import { StateMachine } from 'aws-local-stepfunctions';
import { describe, expect, it } from 'vitest';
import { execute } from '../../cli/local/execute.ts';
import { readWorkflow } from '../../cli/local/workflow.ts';
import { CHUNK_SIZE } from '../../shared/app/queries/results.ts';
import { STEPS } from '../../shared/domain/run/steps.ts';
import { MAX_EVALUATIONS } from '../../shared/intake/files/limits.ts';
import { MAX_BATCH_SECONDS, MAX_BATCHES } from '../../shared/learning/search/plan.ts';

const { definition, timeoutSeconds } = readWorkflow();
const statesOf = ({ States }) =>
  Object.entries(States).flatMap(([name, state]) => [
    { name, ...state },
    ...(state.ItemProcessor ? statesOf(state.ItemProcessor) : []),
  ]);
const states = statesOf(definition);

describe('the state machine', () => {
  it('is valid States Language', () => {
    expect(() => new StateMachine(definition, { validationOptions: { checkArn: false } })).not.toThrow();
  });

  it('keeps to what the local engine shares with AWS', () => {
    const portable = `name Type Next End Resource ResultPath TimeoutSeconds Retry Catch Choices Default Error
      ItemsPath ItemSelector ItemProcessor MaxConcurrency`.split(/\s+/);
    expect(states.flatMap(Object.keys).filter((field) => !portable.includes(field))).toEqual([]);
    expect(JSON.stringify(definition)).not.toMatch(/JSONata|DISTRIBUTED|\$\$\.(?!Map\.Item)|States\.[A-Z]\w+\(/);
  });

  it("has one task per step, named after its handler, with a timeout longer than the handler's", () => {
    const tasks = states.filter(({ Type }) => Type === 'Task');
    expect(tasks.map(({ name }) => name).sort()).toEqual([...STEPS].sort());
    for (const { name, Resource, TimeoutSeconds } of tasks) {
      expect([Resource, TimeoutSeconds > timeoutSeconds[name]]).toEqual([name, true]);
    }
  });
});

describe('the largest allowed search', () => {
  const HISTORY_LIMIT = 25_000;
  /** Iteration started and succeeded; task entered and exited; function scheduled, started and succeeded. */
  const EVENTS_PER_CALL = 7;
  const EVENTS_PER_RETRY = 3;
  const CHUNKS = Math.ceil(MAX_EVALUATIONS / CHUNK_SIZE);
  const upTo = (count) => Array.from({ length: count }, (_, i) => i);

  it('stays within the payload limit, and within the history limit even if every call is retried twice', async () => {
    const results = {
      normalize: { accepted: true },
      'plan-trials': upTo(MAX_BATCHES),
      'select-model': upTo(CHUNKS),
      report: upTo(CHUNKS).map((part) => ({ term: 0, part })),
    };
    const steps = [];
    const invoke = async (step) => steps.push(step) && results[step];
    const drops = upTo(200).map((i) => `${i}`.padEnd(1024, 'x'));
    await execute(
      { definition, invoke, workers: 40 },
      { programme: 'p'.repeat(40), run: 'r'.repeat(30), drops },
      () => {},
    );
    expect(steps.at(-1)).toBe('publish');
    expect(steps.length * (EVENTS_PER_CALL + 2 * EVENTS_PER_RETRY)).toBeLessThan(HISTORY_LIMIT);
  });

  it("has batches planned for a third of Lambda's timeout", () => {
    expect(3 * MAX_BATCH_SECONDS).toBeLessThanOrEqual(timeoutSeconds['run-trials']);
  });
});

it('the local runner fails a run whose payload Step Functions would refuse', async () => {
  const events = [];
  const invoke = async (step, event) => (step === 'normalize' ? 'x'.repeat(256 * 1024) : void events.push(event));
  await execute({ definition, invoke, workers: 1 }, { programme: 'p', run: 'r', drops: [] }, () => {});
  expect(events[0].error.Error).toBe('States.DataLimitExceeded');
});
