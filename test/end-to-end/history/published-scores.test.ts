import { describe, expect, it } from 'vitest';
import { outdatedTerms } from '../../../shared/app/queries/status.ts';
import { runKeys } from '../../../shared/store/keys.ts';
import { office, programmeFile } from '../../support/decisions.ts';
import { teacherId, termRows } from '../../support/term-file.ts';
import { CHEMISTRY, cleanScores, GOOD, NOISE, UNRATED, withCell } from './files.ts';

describe('wrong ratings', () => {
  const [right, next] = [termRows({ seed: 7 }), termRows({ seed: 8 })];
  const wrong = right.map((row) => ({ ...row, overall: Math.max(1, row.overall - 0.8).toFixed(2) }));

  it.each([
    ['withdrawn', (lectern) => lectern.rollback({ term: '2024', withdraw: true }), { 2025: next }],
    ['corrected', (lectern) => lectern.send('2024', right), { 2024: right, 2025: next }],
  ])('that were %s leave later scores as if they had never come', async (_, repair, clean) => {
    const expected = await cleanScores({ ...clean, 2026: UNRATED }, { term: '2026' });
    const lectern = await office();
    await lectern.send('2024', wrong);
    expect((await lectern.send('2025', next)).estimate.ratings).toBe(120);
    await repair(lectern);
    expect(await outdatedTerms(lectern.store, await lectern.head())).toEqual(['2025']);
    await lectern.send('2026', UNRATED, { options: undefined });
    expect(await lectern.scores({ term: '2026' })).toEqual(expected);
    await lectern.close('2025');
    expect(await outdatedTerms(lectern.store, await lectern.head())).toEqual([]);
  });

  it('that are held in a new term are shown, teach no other term, and can be withdrawn', async () => {
    const expected = await cleanScores({ T2: GOOD });
    const lectern = await office();
    const { run } = await lectern.send('T1', NOISE);
    expect((await lectern.status()).held).toEqual([{ run, status: 'held', terms: ['T1'], files: ['T1/export.csv'] }]);
    await lectern.send('T2', GOOD);
    expect(await lectern.scores()).toEqual(expected);
    await lectern.rollback({ term: 'T1', withdraw: true });
    expect(await lectern.status()).toMatchObject({ held: [], terms: [{ term: 'T2' }] });
  });
});

it("a teacher's one rating teaches a later term what it would teach if both terms came together", async () => {
  const survey = (term, seed) =>
    termRows({ term, seed, teachers: 80 }).map(({ overall: _, ...row }, i) => ({
      ...row,
      teacher: teacherId(i >> 1),
      section: `S${i % 2}`,
    }));
  const panel = (rows) =>
    rows
      .filter((_, i) => i % 2 === 0)
      .map(({ term, teacher, clarity }, i) => ({
        term,
        teacher,
        overall: ((clarity + rows[2 * i + 1].feedback) / 2).toFixed(2),
      }));
  const [first, second] = [survey('T1', 1), survey('T2', 2)];
  const filesOf = (rows) => ({ 'survey.csv': rows, 'panel.csv': panel(rows) });
  const together = await office();
  expect((await together.send(undefined, filesOf([...first, ...second]))).reason).toBeUndefined();
  const expected = await together.scores({ term: 'T2' });
  const lectern = await office();
  await lectern.send(undefined, filesOf(first));
  expect((await lectern.send(undefined, filesOf(second))).estimate.ratings).toBe(80);
  expect(await lectern.scores({ term: 'T2' })).toEqual(expected);
});

describe('a published score', () => {
  it('does not change when its term is closed, even after later terms were rated', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.send('T2', CHEMISTRY);
    const before = await lectern.scores();
    for (const term of ['T1', 'T2']) expect(await lectern.changes(await lectern.close(term))).toEqual([]);
    expect(await lectern.scores()).toEqual(before);
  });

  it.each([
    ['an indicator', { clarity: GOOD[3].clarity + 0.1 }, undefined],
    ['an indicator, after a new programme file', { clarity: GOOD[3].clarity + 0.1 }, 'seed: 2'],
    ['an indicator and a rating', { clarity: GOOD[3].clarity + 0.1, overall: 2 }, undefined],
  ])('of a reopened term is the only one that moves with %s', async (_, change, yaml) => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.close('T1');
    if (yaml) await lectern.send('T2', CHEMISTRY, { config: programmeFile(yaml) });
    await lectern.reopen('T1');
    const changes = await lectern.changes(await lectern.send('T1', withCell(GOOD, 3, change)));
    expect(changes).toMatchObject([{ change: 'changed', after: { teacher: GOOD[3].teacher } }]);
    expect(await lectern.changes(await lectern.close('T1'))).toEqual([]);
  });

  it('of a reopened term moves with --retrain, which a rollback undoes', async () => {
    const corrected = withCell(GOOD, 3, { overall: 2 });
    const expected = await cleanScores({ T1: corrected });
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.close('T1');
    await lectern.reopen('T1');
    await lectern.send('T1', corrected);
    const before = await lectern.scores();
    await lectern.send('T1', {}, { retrain: true });
    expect(await lectern.scores()).toEqual(expected);
    await lectern.rollback();
    expect(await lectern.scores()).toEqual(before);
  });

  it('stays when a cumulative export adds the ratings of another term', async () => {
    const [first, second] = [termRows({ term: 'T1' }), termRows({ term: 'T2', seed: 2 })];
    const lectern = await office();
    await lectern.send(undefined, first);
    const before = await lectern.scores();
    expect(await lectern.send(undefined, [...first, ...second])).toMatchObject({ terms: ['T2'], source: 'search' });
    expect(await lectern.scores({ term: 'T1' })).toEqual(before);
    await lectern.rollback();
    expect(await lectern.scores()).toEqual(before);
  });

  it('is withheld by an exclusion, in a closed term too, and no other moves', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    await lectern.close('T1');
    await lectern.release('T1');
    const order = { term: 'T1', teacher: GOOD[0].teacher.toLowerCase() };
    const after = { teacher: GOOD[0].teacher, score: null, status: 'excluded: Wrong class list' };
    expect(await lectern.changes(await lectern.exclude(order))).toMatchObject([{ after }]);
    expect((await lectern.status()).terms).toMatchObject([{ state: 'closed', released: true }]);
    await expect(lectern.exclude(order)).rejects.toThrow('already excluded');
    await expect(lectern.exclude({ term: 'T1', teacher: 'Q002Z' })).rejects.toThrow('Near matches: "Q002ZX"');
    expect((await lectern.send('T2', UNRATED)).estimate.ratings).toBe(39);
    await lectern.reopen('T1');
    await lectern.send('T1', withCell(GOOD, 0, { clarity: 5 }));
    expect((await lectern.scores())[0]).toMatchObject(after);
  });

  it('stays excluded if its section is respelled, until the exclusion is lifted', async () => {
    const inSection = (section) => GOOD.map((row) => ({ ...row, section }));
    const lectern = await office();
    await lectern.send('T1', inSection('01'));
    const [before, order] = [await lectern.scores(), { term: 'T1', teacher: GOOD[0].teacher, section: '01' }];
    await expect(lectern.exclude({ ...order, lift: true })).rejects.toThrow('not excluded');
    await lectern.exclude(order);
    expect((await lectern.send('T1', inSection('1'), { replace: true })).reason).toContain('lift the exclusion');
    await lectern.exclude({ ...order, lift: true });
    await lectern.close('T1');
    expect(await lectern.scores()).toEqual(before);
  });

  it("does not show one student's answer", async () => {
    const responses = Array.from({ length: 80 }, (_, i) => ({
      teacher: teacherId(i % 10),
      clarity: 3 + (i % 3),
      pace: 3 + ((i % 7) % 3),
      overall: 3 + ((i % 11) % 3),
    }));
    const lectern = await office({ scoresOnly: false });
    const { run } = await lectern.send('T1', [
      ...responses,
      { teacher: teacherId(99), clarity: 4, pace: 4, overall: 1 },
    ]);
    const alone = { teacher: teacherId(99), score: null, rating: null, predicted: null };
    expect((await lectern.scores()).at(-1)).toMatchObject(alone);
    const csv = String(await lectern.store.artifacts.objects.get(runKeys({ ...lectern, run }).scoresCsv));
    const [header, ...rows] = csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    expect(rows.at(-1)[header.indexOf('rating')]).toBe('');
  });
});
