import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { describe, expect, it, vi } from 'vitest';
import { stoppedEvent } from '../../cli/local/execute.ts';
import { STEPS } from '../../shared/domain/run/steps.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { Table } from '../../shared/store/table.ts';
import { callHandler, pausedAt, pipeline } from '../support/pipeline.ts';
import { termFile } from '../support/term-file.ts';

const OLD = termFile({ seed: 1, teachers: 40 });
const NEW = termFile({ seed: 2, teachers: 45 });

async function cleanScores(file) {
  const clean = await pipeline();
  await clean.drop('T1', file);
  return clean.scores();
}

const [oldScores, newScores] = [await cleanScores(OLD), await cleanScores(NEW)];

async function withOldScores({ local = true } = {}) {
  const lectern = await pipeline({ local });
  await lectern.drop('T1', OLD);
  return lectern;
}

/** Has the `nth` write of each invocation of a step throw, before or after it takes effect, `times` times in all. */
function crashing({ step, nth, when, times }) {
  const fault = { writes: 0, crashes: 0, current: '' };
  for (const [owner, method] of [
    [DirectoryObjects.prototype, 'put'],
    [Table.prototype, 'put'],
    [Table.prototype, 'putAll'],
  ]) {
    const write = owner[method];
    vi.spyOn(owner, method).mockImplementation(async function (...parameters) {
      const strikes = fault.current === step && ++fault.writes === nth && fault.crashes < times;
      if (!strikes) return write.apply(this, parameters);
      fault.crashes++;
      if (when === 'after') await write.apply(this, parameters);
      throw new Error('Injected crash');
    });
  }
  const invoke = (name, event) => {
    Object.assign(fault, { current: name, writes: 0 });
    return callHandler(name, event);
  };
  return { fault, invoke };
}

/** Calls `check` for a crash at each of a step's writes in turn, and returns how many writes it has. */
async function atEachWrite(plan, check) {
  for (let nth = 1; ; nth++) {
    const lectern = await withOldScores();
    const request = await lectern.put('T1', NEW);
    const { fault, invoke } = crashing({ ...plan, nth });
    const record = await lectern.run(request, { invoke });
    vi.restoreAllMocks();
    if (fault.crashes === 0) return nth - 1;
    await check(lectern, record);
  }
}

const CASES = STEPS.filter((step) => step !== 'record-failure' && step !== 'pages').flatMap((step) => [
  { step, when: 'before' },
  { step, when: 'after' },
]);

describe.each(CASES)('a crash in $step, $when each of its writes', (plan) => {
  it('is retried, and gives the scores of a clean run', async () => {
    const writes = await atEachWrite({ ...plan, times: 1 }, async (lectern, record) => {
      expect(record.status).toBe('published');
      expect(await lectern.scores()).toEqual(newScores);
    });
    expect(writes).toBeGreaterThan(0);
  });

  it('leaves one run whole if it persists, says which, and blocks no later run', async () => {
    await atEachWrite({ ...plan, times: Number.POSITIVE_INFINITY }, async (lectern, record) => {
      expect(['published', 'failed']).toContain(record.status);
      expect(await lectern.scores()).toEqual(record.status === 'published' ? newScores : oldScores);
      expect(await lectern.receipt('T1')).toContain(`Run ${record.run}: ${record.status}`);
      await lectern.drop('T1', NEW);
      expect(await lectern.scores()).toEqual(newScores);
    });
  });
});

describe.each(['normalize', 'pages', 'publish'])('a crash in %s during a close', (step) => {
  it.each([1, Number.POSITIVE_INFINITY])(
    'that strikes %d times moves no score, and the term can be closed',
    async (times) => {
      const lectern = await withOldScores();
      const { fault, invoke } = crashing({ step, nth: 2, when: 'after', times });
      await lectern.run(lectern.request({ close: { term: 'T1', by: 'tester' } }), { invoke });
      vi.restoreAllMocks();
      expect(fault.crashes).toBeGreaterThan(0);
      await lectern.close('T1');
      expect((await lectern.status()).terms).toMatchObject([{ state: 'closed' }]);
      expect(await lectern.scores()).toEqual(oldScores);
    },
  );
});

describe('a failure', () => {
  it('is recorded even if recording it crashes at first', async () => {
    const lectern = await withOldScores();
    const { invoke } = crashing({ step: 'record-failure', nth: 2, when: 'before', times: 4 });
    const failing = (step, event) =>
      step === 'report' ? Promise.reject(new RangeError('No room')) : invoke(step, event);
    // Three attempts fail inside the workflow, and one more after it, as EventBridge's would.
    const request = await lectern.put('T1', NEW);
    await expect(lectern.run(request, { invoke: failing })).rejects.toThrow('Injected crash');
    await invoke('record-failure', stoppedEvent(request, 'FAILED'));
    expect((await lectern.runs()).at(-1).status).toBe('failed');
    expect(await lectern.scores()).toEqual(oldScores);
  });

  it('names its cause', async () => {
    const lectern = await pipeline();
    const invoke = (step, event) =>
      step === 'score' ? Promise.reject(new RangeError('No room')) : callHandler(step, event);
    const { reason } = await lectern.run(await lectern.put('T1', NEW), { invoke });
    expect(reason).toBe('A step failed with RangeError. No room');
  });
});

describe('throttling', () => {
  it("by Lambda is waited out, beyond the few retries that a step's own failure gets", async () => {
    const lectern = await withOldScores();
    const refusals = new Map();
    const invoke = async (step, event) => {
      refusals.set(step, (refusals.get(step) ?? 0) + 1);
      if (refusals.get(step) > 5) return callHandler(step, event);
      throw Object.assign(new Error('Rate exceeded'), { name: 'Lambda.TooManyRequestsException' });
    };
    expect((await lectern.run(await lectern.put('T1', NEW), { invoke })).status).toBe('published');
    expect(await lectern.scores()).toEqual(newScores);
  });

  it('by DynamoDB, with unprocessed items, loses no score', async () => {
    const lectern = await withOldScores({ local: false });
    const { send } = DynamoDBClient.prototype;
    let batches = 0;
    vi.spyOn(DynamoDBClient.prototype, 'send').mockImplementation(async function (command) {
      const requests = command.input.RequestItems?.lectern;
      if (!requests) return send.call(this, command);
      if (++batches === 3)
        throw Object.assign(new Error('Slow down'), { name: 'ProvisionedThroughputExceededException' });
      await send.call(this, new command.constructor({ RequestItems: { lectern: requests.slice(0, 10) } }));
      return { UnprocessedItems: { lectern: requests.slice(10) } };
    });
    await lectern.drop('T1', NEW);
    expect(batches).toBeGreaterThan(5);
    for (const score of newScores) expect((await lectern.record(score.teacher))[0].scores).toEqual([score]);
    expect(await lectern.scores()).toEqual(newScores);
  });
});

describe('an execution that is stopped from outside', () => {
  it('by its timeout is recorded as failed, and publishes nothing', async () => {
    const lectern = await withOldScores();
    const machine = { ...lectern.definition, TimeoutSeconds: 1 };
    const slow = pausedAt('score');
    const running = lectern.run(await lectern.put('T1', NEW), { machine, invoke: slow.invoke });
    setTimeout(slow.resume, 1500);
    expect(await running).toMatchObject({ status: 'failed', reason: 'The execution ended as TIMED_OUT.' });
    expect(await lectern.scores()).toEqual(oldScores);
  });

  it('by an abort is recorded as failed, once', async () => {
    const lectern = await withOldScores();
    const request = await lectern.put('T1', NEW);
    const stuck = pausedAt('report');
    void lectern.run(request, { invoke: stuck.invoke });
    await stuck.reached;
    await callHandler('record-failure', stoppedEvent(request, 'ABORTED'));
    await callHandler('record-failure', stoppedEvent(request, 'FAILED'));
    expect((await lectern.runs()).at(-1)).toMatchObject({
      status: 'failed',
      reason: 'The execution ended as ABORTED.',
    });
    expect(await lectern.scores()).toEqual(oldScores);
  });

  it('while its last step is under way is recorded as published, as it then is', async () => {
    const lectern = await withOldScores();
    const request = await lectern.put('T1', NEW);
    const late = pausedAt('publish');
    const running = lectern.run(request, { invoke: late.invoke });
    await late.reached;
    await callHandler('record-failure', stoppedEvent(request, 'ABORTED'));
    late.resume();
    expect((await running).status).toBe('published');
    expect(await lectern.scores()).toEqual(newScores);
  });
});
