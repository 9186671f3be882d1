import { describe, expect, it } from 'vitest';
import { readSummary } from '../../../shared/app/queries/summary.ts';
import { office } from '../../support/decisions.ts';
import { pipeline } from '../../support/pipeline.ts';
import { teacherId, termFile, termRows, toCsv } from '../../support/term-file.ts';

const summaryOf = async (lectern, running) => readSummary(lectern.store.artifacts, await running);

describe('the source of a run', () => {
  it('is the plain mean with too few ratings and no model, and the run says how many it needs', async () => {
    const lectern = await pipeline();
    const summary = await summaryOf(lectern, lectern.drop('T1', termFile({ teachers: 24 })));
    expect(summary).toMatchObject({ status: 'published', source: 'mean', winner: null });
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

  it("is a search on the other indicators when a later term lacks one of the model's", async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    const rows = termRows({ rated: false }).map(({ clarity: _, ...row }) => row);
    const summary = await summaryOf(lectern, lectern.drop('T2', toCsv(rows)));
    expect(summary).toMatchObject({ status: 'published', source: 'search', estimate: { ratings: 60 } });
    expect(summary.notes.join()).toContain('no values for them: "clarity"');
  });
});

describe('a run', () => {
  it('publishes a survey that has only the overall question', async () => {
    const lectern = await office();
    const answers = Array.from({ length: 120 }, (_, i) => ({
      teacher: teacherId(i % 12),
      overall: 1 + (Math.floor(i / 12) % 5),
    }));
    for (const term of ['T1', 'T2']) expect((await lectern.send(term, answers)).reason).toBeUndefined();
    expect(await lectern.scores()).toMatchObject(Array(24).fill({ method: 'observed', score: 3 }));
  });

  it('is held when ratings are noise, and changes neither scores nor model', async () => {
    const lectern = await pipeline();
    await lectern.drop('T1', termFile());
    const [before, { model }] = [await lectern.scores(), await lectern.status()];
    expect((await lectern.drop('T1', termFile({ signal: 0 }))).status).toBe('held');
    expect(await lectern.scores()).toEqual(before);
    expect((await lectern.status()).model).toEqual(model);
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

  it('records who closed it, and does nothing a second time', async () => {
    const lectern = await pipeline();
    await lectern.drop('2026-Fall', termFile());
    const { run } = await lectern.close('fall 2026');
    expect((await lectern.status()).log.at(-1)).toMatchObject({
      action: 'close',
      by: 'tester',
      term: '2026-Fall',
      run,
    });
    expect((await lectern.close('2026-Fall')).status).toBe('superseded');
  });

  it.each([
    ['linear', 'k-means', false],
    ['k-means', 'linear', true],
  ])('after a %s model, makes a %s model the current one: %s', async (first, second, replaces) => {
    const lectern = await office();
    const earlier = await lectern.send('T1', termRows(), { options: { models: [first] } });
    await lectern.close('T1');
    const later = await lectern.send('T2', termRows({ seed: 2, teachers: 50 }), { options: { models: [second] } });
    expect(later).toMatchObject({ source: 'search', validation: { term: 'T2', ratings: 50, replaces } });
    expect((await lectern.status()).model.run).toBe(earlier.run);
    await lectern.close('T2');
    const unrated = await lectern.send('T3', termRows({ rated: false }), { options: undefined });
    expect(unrated.modelRun).toBe(replaces ? later.run : earlier.run);
  });

  it('leaves a current model that has seen later terms', async () => {
    const lectern = await office();
    await lectern.send('T1', termRows());
    const { run } = await lectern.send('T2', termRows({ seed: 2 }));
    await lectern.close('T1');
    expect((await lectern.status()).model).toEqual({ run, through: 'T2' });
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
    expect((await lectern.status()).waiting).toHaveLength(1);
  });
});
