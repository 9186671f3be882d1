import { describe, expect, it } from 'vitest';
import { reopen } from '../../shared/app/operations/reopen.ts';
import { rollback } from '../../shared/app/operations/rollback.ts';
import { readSummary } from '../../shared/app/queries/results.ts';
import { pipeline } from '../support/pipeline.ts';
import { teacherId, termFile, termRows, toCsv } from '../support/term-file.ts';

const summaryOf = async (lectern, running) => readSummary(lectern.store.artifacts, await running);
const undo = (lectern, order = {}) => rollback(lectern.store, { programme: lectern.programme, by: 'tester', ...order });

describe('the source of a run', () => {
  it('is fuzzy comprehensive evaluation with too few ratings and no model, and the run says how many it needs', async () => {
    const lectern = await pipeline();
    const summary = await summaryOf(lectern, lectern.drop('T1', termFile({ teachers: 24 })));
    expect(summary).toMatchObject({ status: 'published', source: 'fce', winner: null });
    expect(summary.notes.join()).toMatch(/24.*25/);
  });

  it("is a search once the term's ratings and earlier terms' reach 25", async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile({ teachers: 24 }));
    const summary = await summaryOf(lectern, lectern.drop('T2', termFile({ teachers: 24, first: 30, seed: 2 })));
    expect(summary).toMatchObject({ source: 'search', terms: ['T2'], estimate: { ratings: 48 } });
  });

  it('is the current model for a term without ratings, which scores equal indicators equally', async () => {
    const lectern = await pipeline();
    const { run } = await lectern.drop('T1', termFile());
    const summary = await summaryOf(lectern, lectern.drop('T2', termFile({ rated: false })));
    expect(summary).toMatchObject({ source: 'current-model', modelRun: run });
    const [first, second] = await Promise.all(['T1', 'T2'].map((term) => lectern.scores({ term })));
    expect(second.map(({ score }) => score)).toEqual(first.map(({ score }) => score));
  });

  it('is none when a later term lacks an indicator that the model needs', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    const rows = termRows({ rated: false }).map(({ clarity: _, ...row }) => row);
    const record = await lectern.drop('T2', toCsv(rows));
    expect(record).toMatchObject({ status: 'rejected', reason: expect.stringContaining('"clarity"') });
    expect((await lectern.drop('T2', termFile({ rated: false }), 'whole.csv')).status).toBe('published');
  });
});

describe('a run', () => {
  it('is held when ratings are noise, and changes neither scores nor model', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    const [before, { model }] = [await lectern.scores(), await lectern.head()];
    expect((await lectern.drop('T1', termFile({ signal: 0 }))).status).toBe('held');
    expect(await lectern.scores()).toEqual(before);
    expect((await lectern.head()).model).toEqual(model);
  });

  it('measures drift against earlier terms', async () => {
    const lectern = await pipeline();
    const drifted = async (term, options) => {
      const { drift } = await summaryOf(lectern, lectern.drop(term, termFile({ teachers: 150, ...options })));
      return drift?.indicators.filter((indicator) => indicator.drifted).length;
    };
    expect(await drifted('T1', { seed: 1 })).toBeUndefined();
    expect(await drifted('T2', { seed: 2 })).toBe(0);
    expect(await drifted('T3', { seed: 3, shift: -0.6 })).toBe(4);
  });

  it("keeps an earlier term when the next term's file has the same name and folder", async () => {
    const lectern = await pipeline();
    await lectern.drop('undated', termFile({ term: 'T1' }));
    const summary = await summaryOf(lectern, lectern.drop('undated', termFile({ term: 'T2', seed: 2 })));
    expect(summary.estimate.ratings).toBe(120);
    expect((await lectern.scores({ teacher: teacherId(1) })).map(({ term }) => term)).toEqual(['T1', 'T2']);
  });
});

describe('closing a term', () => {
  it('is rejected, and freezes nothing, if the term has no drop', async () => {
    const lectern = await pipeline();
    expect(await lectern.close('T1')).toMatchObject({
      status: 'rejected',
      reason: 'No file has been accepted for T1.',
    });
    expect((await lectern.drop('T1', termFile())).status).toBe('published');
  });

  it('validates on the latest term, records who closed it, and does nothing a second time', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    await lectern.close('T1');
    await lectern.drop('T2', termFile({ seed: 2, teachers: 50 }));
    const { validation, run } = await summaryOf(lectern, lectern.close('T2'));
    expect(validation).toMatchObject({ term: 'T2', ratings: 50, incumbent: { rmse: expect.any(Number) } });
    expect((await lectern.head()).log.at(-1)).toMatchObject({ action: 'close', by: 'tester', term: 'T2', run });
    expect((await lectern.close('T2')).status).toBe('superseded');
  });

  it('keeps the current model if the new one does worse on unseen rows', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    const current = await lectern.close('T1');
    await lectern.drop('T2', termFile({ seed: 2 }));
    const weaker = lectern.request({ close: { term: 'T2', by: 'tester' }, options: { models: ['k-means'] } });
    const summary = await summaryOf(lectern, lectern.run(weaker));
    expect(summary).toMatchObject({ status: 'published', modelRun: current.run, validation: { replaces: false } });
    expect((await lectern.head()).model.run).toBe(current.run);
  });

  it('replaces the current model if the new one does no worse', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    await lectern.run(lectern.request({ close: { term: 'T1', by: 'tester' }, options: { models: ['k-means'] } }));
    await lectern.drop('T2', termFile({ seed: 2 }));
    const { run, validation } = await summaryOf(lectern, lectern.close('T2'));
    expect(validation.replaces).toBe(true);
    expect((await lectern.head()).model.run).toBe(run);
  });

  it('lets a cumulative export repeat the term, but not change it', async () => {
    const lectern = await pipeline();
    const [first, second] = [termRows({ term: 'T1' }), termRows({ term: 'T2', seed: 2 })];
    await lectern.drop('all', toCsv(first));
    await lectern.close('T1');
    const frozen = await lectern.scores();
    expect(await lectern.drop('all', toCsv([...first, ...second]))).toMatchObject({
      status: 'published',
      terms: ['T2'],
    });
    first[0].clarity = 1;
    expect((await lectern.drop('all', toCsv([...first, ...second]))).reason).toContain('T1 is closed');
    expect(await lectern.scores({ term: 'T1' })).toEqual(frozen);
    expect(await reopen(lectern.store.table, lectern.programme, 'T1', 'tester')).toHaveLength(1);
  });
});

describe('a rollback', () => {
  it('restores scores, drops and model, so that the bad file does not come back', async () => {
    const lectern = await pipeline();
    const good = await lectern.drop('T1', termFile());
    const before = await lectern.scores();
    await lectern.drop('T1', termFile({ seed: 9, first: 100 }), 'wrong.csv');
    expect(await undo(lectern)).toMatchObject({ run: good.run, terms: ['T1'] });
    expect(await lectern.scores()).toEqual(before);
    expect((await lectern.head()).model.run).toBe(good.run);
    await lectern.close('T1');
    expect(await lectern.scores()).toEqual(before);
  });

  it('can withdraw a term that was sent by mistake', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    await lectern.drop('T0', termFile({ seed: 2 }));
    await undo(lectern, { term: 'T0', withdraw: true });
    expect(await lectern.scores({ term: 'T0' })).toEqual([]);
    expect((await summaryOf(lectern, lectern.close('T1'))).estimate.ratings).toBe(60);
  });

  it('refuses a closed term, a held run and a first run', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    await expect(undo(lectern)).rejects.toThrow('No earlier run published T1');
    const held = await lectern.drop('T1', termFile({ signal: 0 }));
    await expect(undo(lectern, { run: held.run })).rejects.toThrow('is held');
    await lectern.drop('T1', termFile());
    await lectern.close('T1');
    await expect(undo(lectern)).rejects.toThrow('T1 is closed');
  });
});
