import { readdirSync } from 'node:fs';
import { SFNClient } from '@aws-sdk/client-sfn';
import { describe, expect, it, vi } from 'vitest';
import { HANDLERS } from '../../functions/lib/catalogue.ts';
import { queued, sampleEvent, uploaded } from '../support/events.ts';
import { callHandler, pipeline } from '../support/pipeline.ts';
import { termFile } from '../support/term-file.ts';

process.env.LECTERN_STATE_MACHINE = 'arn:aws:states:us-east-1:123456789012:stateMachine:lectern';

/** Stands in for StartExecution, which refuses a name that it has seen. */
function executions() {
  const started = new Map();
  vi.spyOn(SFNClient.prototype, 'send').mockImplementation(async ({ input }) => {
    if (started.has(input.name)) throw Object.assign(new Error('Exists'), { name: 'ExecutionAlreadyExists' });
    started.set(input.name, JSON.parse(input.input));
  });
  return () => [...started.values()];
}

describe('the sample events', () => {
  const { programme, drops } = sampleEvent('normalize');

  it('cover every handler', () => {
    expect(readdirSync('events')).toEqual(expect.arrayContaining(HANDLERS.map((name) => `${name}.json`)));
  });

  it('start a run for a key with spaces, + and accents, and one to close a term', async () => {
    const { store } = await pipeline({ programme });
    const started = executions();
    await store.drops.put(drops[0], termFile());
    await callHandler('start', sampleEvent('start'));
    await callHandler('start', sampleEvent('start.close'));
    expect(started()).toEqual([
      { programme, run: expect.stringMatching(/^20270115T093000000Z-/), drops },
      {
        programme,
        run: expect.stringMatching(/^20270131T170000000Z-/),
        drops: [],
        close: { term: '2026-Fall', by: 'schedule' },
      },
    ]);
  });

  it('take a drop through every step to published scores', async () => {
    const lectern = await pipeline({ programme });
    const call = (name, fields = {}) => callHandler(name, { ...sampleEvent(name), ...fields });
    await lectern.store.drops.put(drops[0], termFile());
    expect(await call('normalize')).toEqual({ accepted: true });
    await call('analyze-factors');
    for (const batch of await call('plan-trials')) await call('run-trials', { batch });
    expect(await call('select-model')).toEqual([0]);
    await call('score');
    await call('standing');
    expect(await call('report')).toEqual([]);
    await call('pages');
    expect(await call('publish')).toEqual({ status: 'published' });
    expect(await lectern.scores()).toHaveLength(60);
  });

  it('record a caught failure and an abort', async () => {
    const caught = await pipeline();
    await callHandler('record-failure', { ...sampleEvent('record-failure'), programme: caught.programme });
    expect((await caught.runs())[0].reason).toBe(
      'A step failed with Sandbox.Timedout. Task timed out after 900.00 seconds',
    );
    const aborted = await pipeline();
    const event = JSON.stringify(sampleEvent('record-failure.aborted')).replaceAll(programme, aborted.programme);
    await callHandler('record-failure', JSON.parse(event));
    expect(await aborted.runs()).toMatchObject([{ status: 'failed', reason: 'The execution ended as ABORTED.' }]);
  });

  it.each(['Runtime.OutOfMemory', 'Runtime.ExitError'])('name the setting to raise after %s', async (name) => {
    const { programme, runs } = await pipeline();
    const error = { Error: name, Cause: JSON.stringify({ errorMessage: 'Runtime exited with error: signal: killed' }) };
    await callHandler('record-failure', { ...sampleEvent('record-failure'), programme, error });
    expect((await runs())[0].reason).toMatch(/ran out of memory: raise memoryMb\. Runtime exited/);
  });
});

describe('the start handler', () => {
  it('starts one run for a duplicate event, and another for a new version', async () => {
    const lectern = await pipeline();
    const started = executions();
    const [key] = (await lectern.put('T1', termFile())).drops;
    for (const sequencer of ['01', '01', '02']) await callHandler('start', uploaded(key, sequencer));
    expect(started()).toHaveLength(2);
  });

  it("starts nothing for temporary files, folder markers, deleted files or S3's test message", async () => {
    const lectern = await pipeline();
    const started = executions();
    for (const name of ['~$x.xlsx', 'x.csv.part'])
      await callHandler('start', uploaded((await lectern.put('T1', 'x', name)).drops[0]));
    for (const name of ['', 'gone.csv'])
      await callHandler('start', uploaded(`incoming/${lectern.programme}/T1/${name}`));
    await callHandler('start', queued({ Event: 's3:TestEvent' }));
    expect(started()).toEqual([]);
  });

  it("answers a file outside any term's folder with a receipt", async () => {
    const { store, programme } = await pipeline();
    await store.drops.put(`incoming/${programme}/x.csv`, termFile());
    await callHandler('start', uploaded(`incoming/${programme}/x.csv`));
    expect(String(await store.drops.get(`receipts/${programme}/x.csv.txt`))).toContain('incoming/<programme>/<term>/');
  });

  it('fails, so that the queue delivers again, when the execution cannot start', async () => {
    const lectern = await pipeline();
    vi.spyOn(SFNClient.prototype, 'send').mockRejectedValue(new Error('Throttled'));
    await expect(callHandler('start', uploaded((await lectern.put('T1', termFile())).drops[0]))).rejects.toThrow(
      'Throttled',
    );
  });
});
