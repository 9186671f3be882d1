import { describe, expect, it } from 'vitest';
import { runId } from '../../../shared/domain/run/run.ts';
import { office, programmeFile } from '../../support/decisions.ts';
import { termRows } from '../../support/term-file.ts';
import { cleanScores, GOOD, ids, LATE, UNRATED, WRONG } from './files.ts';

describe('a rollback', () => {
  it('never brings back what an earlier one undid', async () => {
    const lectern = await office();
    const good = await lectern.send('T1', GOOD);
    const before = await lectern.scores();
    await lectern.send('T1', { 'wrong.csv': WRONG });
    await lectern.rollback();
    await lectern.send('T1', { 'late.csv': LATE });
    expect(await lectern.teachers()).toEqual(ids(GOOD, LATE));
    expect(await lectern.rollback()).toMatchObject([{ run: good.run, terms: ['T1'] }]);
    expect((await lectern.status()).model.run).toBe(good.run);
    await lectern.close('T1');
    expect(await lectern.scores()).toEqual(before);
  });

  it('brings it back if its run is named, and can undo that in turn', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    const late = await lectern.send('T1', { 'late.csv': LATE });
    await lectern.rollback();
    await lectern.send('T2', UNRATED);
    await lectern.rollback({ run: late.run });
    expect(await lectern.teachers({ term: 'T1' })).toEqual(ids(GOOD, LATE));
    await lectern.rollback();
    expect(await lectern.teachers()).toEqual(ids(GOOD, UNRATED));
  });

  it('withdraws a held file, and keeps the runs before it', async () => {
    const lectern = await office();
    await lectern.send('T1', { 'a.csv': GOOD });
    await lectern.send('T1', { 'b.csv': LATE });
    const before = await lectern.scores();
    const held = await lectern.send('T1', { 'wrong.csv': termRows({ teachers: 45, first: 300, seed: 5, signal: -1 }) });
    await expect(lectern.rollback({ run: held.run })).rejects.toThrow('is held');
    await lectern.rollback();
    expect((await lectern.close('T1')).status).toBe('published');
    expect(await lectern.scores()).toEqual(before);
  });

  it('passes over a file that was sent twice', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    for (let i = 0; i < 2; i++) await lectern.send('T1', { 'wrong.csv': WRONG });
    await lectern.rollback();
    expect(await lectern.teachers()).toEqual(ids(GOOD));
  });

  it('takes back the programme file that came with the run', async () => {
    const expected = await cleanScores({ T1: [...GOOD, ...LATE] });
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.send('T1', GOOD, { config: programmeFile('scale: { min: 0, max: 10 }') });
    await lectern.rollback();
    await lectern.send('T1', { 'late.csv': LATE });
    expect(await lectern.scores()).toEqual(expected);
  });

  it('keeps a programme file that came without files', async () => {
    const lectern = await office();
    expect((await lectern.send(undefined, {}, { config: programmeFile('seed: 7') })).status).toBe('accepted');
    await lectern.send('T1', GOOD);
    await lectern.rollback();
    expect((await lectern.send('T1', GOOD)).seed).toBe(7);
    expect((await lectern.status()).log.map(({ action }) => action)).toEqual([
      'programme',
      'accept',
      'rollback',
      'accept',
    ]);
  });

  it('refuses a closed term, and says when nothing is left to undo', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.close('T1');
    await expect(lectern.rollback()).rejects.toThrow('T1 is closed');
    await lectern.reopen('T1');
    expect(await lectern.rollback()).toMatchObject([{ run: null, terms: ['T1'] }]);
    await expect(lectern.rollback()).rejects.toThrow('nothing to roll back');
  });

  it('is done once on a double click', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.send('T1', { 'late.csv': LATE });
    const id = runId();
    const [first, second] = await Promise.all([lectern.rollback({ id }), lectern.rollback({ id })]);
    expect(second).toEqual(first);
    expect(await lectern.teachers()).toEqual(ids(GOOD));
  });
});
