import { describe, expect, it, vi } from 'vitest';
import { rollback } from '../../shared/app/operations/rollback.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { pausedAt, pipeline } from '../support/pipeline.ts';
import { spoiledFile, termFile, termRows, toCsv } from '../support/term-file.ts';

const [FIRST, SECOND] = [termFile({ seed: 1 }), termFile({ seed: 2 })];

async function cleanScores(file) {
  const clean = await pipeline();
  await clean.drop('T1', file);
  return clean.scores();
}

const [firstScores, secondScores] = [await cleanScores(FIRST), await cleanScores(SECOND)];

describe('no score is lost, doubled or half-published', () => {
  it('when a run is executed twice', async () => {
    const lectern = await pipeline();
    const request = await lectern.put('T1', FIRST);
    await lectern.run(request);
    const head = await lectern.head();
    await lectern.run(request);
    expect(await lectern.head()).toEqual(head);
    expect(await lectern.runs()).toHaveLength(1);
    expect(await lectern.scores()).toEqual(firstScores);
  });

  it("when the event of a file's first version comes after that of its second", async () => {
    const lectern = await pipeline();
    const early = await lectern.put('T1', FIRST);
    await lectern.run(await lectern.put('T1', SECOND));
    await lectern.run(early);
    expect(await lectern.scores()).toEqual(secondScores);
  });

  it('when files come within one second, since the log and not their times orders them', async () => {
    const lectern = await pipeline();
    const correction = await lectern.put('T1', SECOND, 'a-correction.csv');
    await lectern.drop('T1', FIRST, 'z-original.csv');
    await lectern.run(correction);
    expect(await lectern.scores()).toEqual(secondScores);
    expect(await lectern.receipt('T1', 'a-correction.csv')).toContain('replaces 60 evaluations of T1/z-original.csv');
  });

  it('when an event comes after its file has been rolled back', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', FIRST, 'good.csv');
    const late = await lectern.put('T1', SECOND);
    await lectern.drop('T1', SECOND);
    await rollback(lectern.store, { programme: lectern.programme, by: 'tester' });
    expect((await lectern.run(late)).status).toBe('superseded');
    expect(await lectern.scores()).toEqual(firstScores);
  });

  it('when the later of two runs is rolled back while the earlier is under way', async () => {
    const lectern = await pipeline();
    const slow = pausedAt('publish');
    const running = lectern.run(await lectern.put('T1', FIRST), slow);
    await slow.reached;
    await lectern.drop('T1', SECOND, 'wrong.csv');
    await rollback(lectern.store, { programme: lectern.programme, by: 'tester' });
    slow.resume();
    expect((await running).status).toBe('published');
    expect(await lectern.scores()).toEqual(firstScores);
  });

  it('when ten files are dropped into one term at once', async () => {
    const rows = termRows({ teachers: 100 });
    const whole = await cleanScores(toCsv(rows));
    const lectern = await pipeline();
    const parts = Array.from({ length: 10 }, (_, i) => toCsv(rows.slice(10 * i, 10 * i + 10)));
    const requests = await Promise.all(parts.map((part, i) => lectern.put('T1', part, `part-${i}.csv`)));
    const records = await Promise.all(requests.map((request) => lectern.run(request)));
    for (const { status, reason } of records) expect(['published', 'superseded'], reason).toContain(status);
    expect(await lectern.scores()).toEqual(whole);
  });

  it.each(['analyze-factors', 'score', 'publish'])('when the file is replaced while its run is at %s', async (step) => {
    const lectern = await pipeline();
    const slow = pausedAt(step);
    const older = lectern.run(await lectern.put('T1', FIRST), slow);
    await slow.reached;
    const newer = await lectern.drop('T1', SECOND);
    slow.resume();
    expect([(await older).status, newer.status]).toEqual(['superseded', 'published']);
    expect(await lectern.scores()).toEqual(secondScores);
    expect((await lectern.status()).model.run).toBe(newer.run);
    expect(await lectern.receipt('T1')).toContain(newer.run);
  });

  it('when the file is replaced while it is being read', async () => {
    const lectern = await pipeline();
    const request = await lectern.put('T1', FIRST);
    const { get } = DirectoryObjects.prototype;
    vi.spyOn(DirectoryObjects.prototype, 'get').mockImplementation(async function (key) {
      const bytes = await get.call(this, key);
      if (key === request.drops[0]) await this.put(key, SECOND);
      return bytes;
    });
    expect((await lectern.run(request)).status).toBe('superseded');
    expect(await lectern.scores()).toEqual([]);
  });

  it('while a run has stored its scores and not yet published them', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', FIRST);
    const slow = pausedAt('publish');
    const running = lectern.run(await lectern.put('T1', SECOND), slow);
    await slow.reached;
    expect(await lectern.scores()).toEqual(firstScores);
    slow.resume();
    await running;
    expect(await lectern.scores()).toEqual(secondScores);
  });

  it('when a rollback overtakes a run', async () => {
    const lectern = await pipeline();
    const { run } = await lectern.drop('T1', FIRST);
    const slow = pausedAt('publish');
    const running = lectern.run(await lectern.put('T1', SECOND), slow);
    await slow.reached;
    await rollback(lectern.store, { programme: lectern.programme, run, by: 'tester' });
    slow.resume();
    expect((await running).status).toBe('superseded');
    expect(await lectern.scores()).toEqual(firstScores);
  });

  it('when a bad file replaces a good one', async () => {
    const lectern = await pipeline();
    const rows = termRows({ seed: 1 });
    await lectern.drop('T1', toCsv(rows.slice(0, 40)));
    const before = await lectern.scores();
    expect((await lectern.drop('T1', spoiledFile())).status).toBe('rejected');
    expect(await lectern.scores()).toEqual(before);
    await lectern.drop('T1', toCsv(rows.slice(40)), 'rest.csv');
    expect(await lectern.scores()).toEqual(firstScores);
  });
});
