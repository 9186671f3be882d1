import { describe, expect, it } from 'vitest';
import { readSummary } from '../../../shared/app/queries/summary.ts';
import { runKeys } from '../../../shared/store/keys.ts';
import { filesUnder } from '../../support/cli.ts';
import { office, programmeFile } from '../../support/decisions.ts';
import { teacherId, termRows } from '../../support/term-file.ts';
import { LATE, UNRATED } from './files.ts';

describe('terms', () => {
  it('are not opened twice under two spellings', async () => {
    const lectern = await office();
    await lectern.send('2026-Fall', UNRATED);
    await lectern.send(undefined, { 'late.csv': LATE.map((row) => ({ ...row, overall: '', term: 'Fall 2026' })) });
    await lectern.close('2026-Fall');
    expect((await lectern.send('2026-fall', UNRATED)).reason).toContain('already a term "2026-Fall"');
    expect(await lectern.status()).toMatchObject({ terms: [{ term: '2026-Fall' }], waiting: [] });
    expect(await lectern.scores()).toHaveLength(45);
  });

  it.each([
    [['2025/26 Autumn', '2025/26 Spring'], ''],
    [['WI24', 'SP24', 'FA24'], ''],
    [
      ['Zeta', 'Alpha'],
      'calendar: { timeZone: UTC, terms: [{ term: Zeta, closes: "2026-01-01T00:00" }, { term: Alpha, closes: "2026-06-01T00:00" }] }',
    ],
  ])('%j are in time order', async (terms, yaml) => {
    const lectern = await office();
    for (const term of terms.toReversed())
      await lectern.send(term, UNRATED, { config: programmeFile(yaml || 'seed: 1') });
    expect((await lectern.status()).terms.map(({ term }) => term)).toEqual(terms);
    expect((await lectern.record(teacherId(1))).map(({ term }) => term)).toEqual(terms);
  });

  it('are released only while they are closed', async () => {
    const lectern = await office();
    await lectern.send('T1', UNRATED);
    await expect(lectern.release('T1')).rejects.toThrow('not closed');
    await lectern.close('T1');
    await lectern.release('t1');
    await lectern.reopen('T1');
    expect((await lectern.status()).terms).toMatchObject([{ state: 'open', released: false }]);
  });

  it('each add as much to the state as the one before', async () => {
    const lectern = await office();
    const sizes = [];
    for (let i = 1; i <= 8; i++) {
      const { run } = await lectern.send(`T${i}`, termRows({ seed: i }));
      const own = filesUnder(lectern.folder).filter(({ name }) => name.includes(run) && !name.includes('/work/'));
      sizes.push(own.reduce((size, { bytes }) => size + bytes.length, 0));
    }
    expect(sizes[7]).toBeLessThan(1.2 * sizes[1]);
  });
});

it('a run.json of an unknown format is refused', async () => {
  const lectern = await office();
  const summary = await lectern.send('T1', UNRATED);
  await lectern.store.artifacts.objects.put(runKeys(summary).summary, JSON.stringify({ ...summary, format: 99 }));
  await expect(readSummary(lectern.store.artifacts, summary)).rejects.toThrow('format 99');
});
