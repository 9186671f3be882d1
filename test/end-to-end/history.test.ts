/** Sequences of decisions, each of which once lost, revived or quietly changed something. */
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkFiles } from '../../shared/app/operations/check-files.ts';
import { outdatedTerms } from '../../shared/app/queries/status.ts';
import { readSummary, runReceipts } from '../../shared/app/queries/summary.ts';
import { runId } from '../../shared/domain/run/run.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { runKeys } from '../../shared/store/keys.ts';
import { filesUnder } from '../support/cli.ts';
import { office, programmeFile } from '../support/decisions.ts';
import { teacherId, termRows, toCsv } from '../support/term-file.ts';

const GOOD = termRows({ teachers: 40 });
const LATE = termRows({ teachers: 5, first: 41, seed: 2 });
const WRONG = termRows({ teachers: 5, first: 100, seed: 3 });
const CHEMISTRY = termRows({ teachers: 40, first: 200, seed: 4 });
const NOISE = termRows({ teachers: 40, first: 300, seed: 5, signal: 0 });
const UNRATED = termRows({ teachers: 40, seed: 6, rated: false });

const ids = (...files) => files.flat().map(({ teacher }) => teacher);
const withCell = (rows, i, change) => rows.with(i, { ...rows[i], ...change });
const receiptOf = async (lectern, summary) => (await runReceipts(lectern.store.artifacts, summary))[0].text;

/** The scores of a fresh programme that was sent only these terms. */
async function cleanScores(terms, only = {}) {
  const clean = await office();
  for (const [term, rows] of Object.entries(terms)) await clean.send(term, rows);
  return clean.scores(only);
}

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

describe('files of one name', () => {
  it("leave each other's departments alone", async () => {
    const lectern = await office();
    await lectern.send('T1', { 'physics/export.csv': GOOD });
    await lectern.send('T1', { 'chem/export.csv': CHEMISTRY });
    expect(await lectern.teachers()).toEqual(ids(GOOD, CHEMISTRY));
  });

  it('keep a correction, whichever files it was first sent with', async () => {
    const corrected = withCell(GOOD, 0, { overall: 1.5 }).slice(0, -1);
    const lectern = await office();
    await lectern.send('T1', { 'physics/export.csv': GOOD, 'chem/export.csv': CHEMISTRY });
    const correction = await lectern.send('T1', { 'physics/export.csv': corrected });
    await lectern.send('T1', { 'chem/export.csv': CHEMISTRY });
    expect(await lectern.teachers()).toEqual(ids(corrected, CHEMISTRY));
    expect((await lectern.scores())[0].rating).toBe(1.5);
    expect(await receiptOf(lectern, correction)).toContain('0 added, 1 changed, 1 withdrawn');
  });

  it('are versions of one file if they are about the same teachers, whatever their folders', async () => {
    const lectern = await office();
    await lectern.send('T1', { 'monday/export.csv': GOOD });
    await lectern.send('T1', { 'friday/export.csv': GOOD.slice(1) });
    expect(await lectern.teachers()).toEqual(ids(GOOD.slice(1)));
  });
});

describe('a new version of a file', () => {
  it.each([
    [40, 4, 'published'],
    [40, 5, 'rejected'],
    [10, 2, 'published'],
    [10, 3, 'rejected'],
  ])('of %i evaluations that withdraws %i is %s', async (size, lost, status) => {
    const lectern = await office();
    await lectern.send('T1', UNRATED.slice(0, size));
    expect((await lectern.send('T1', UNRATED.slice(lost, size))).status).toBe(status);
  });

  it('that is cut off waits for the office, which can accept it', async () => {
    const lectern = await office();
    await lectern.send('T1', UNRATED);
    const cut = await lectern.send('T1', UNRATED.slice(0, 20));
    expect(cut).toMatchObject({ waiting: true, reason: expect.stringContaining('20 of its 40 evaluations') });
    expect(await lectern.receipt('T1', 'export.csv')).toMatch(/^Waiting: /);
    expect(await lectern.teachers()).toEqual(ids(UNRATED));
    expect((await lectern.status()).waiting).toMatchObject([{ file: 'T1/export.csv', why: 'withdraws' }]);
    const [accepted] = await lectern.accept({ reason: 'Half were duplicates' });
    expect((await lectern.changes(accepted)).map(({ change }) => change)).toEqual(Array(20).fill('withdrawn'));
    const { waiting, log } = await lectern.status();
    expect([waiting, log.at(-1)]).toMatchObject([
      [],
      { action: 'accept', by: 'office', reason: 'Half were duplicates' },
    ]);
  });

  it.each([
    ['declined', (lectern) => lectern.decline(), 40],
    ['sent again whole', (lectern) => lectern.send('T1', UNRATED), 40],
    ['sent with --replace', (lectern) => lectern.send('T1', UNRATED.slice(0, 20), { replace: true }), 20],
  ])('waits no longer once it is %s', async (_, answer, left) => {
    const lectern = await office();
    await lectern.send('T1', UNRATED);
    await lectern.send('T1', UNRATED.slice(0, 20));
    await answer(lectern);
    await expect(lectern.accept()).rejects.toThrow('No file is waiting');
    expect(await lectern.scores()).toHaveLength(left);
  });

  it('waits if half its rows have been emptied', async () => {
    const lectern = await office();
    await lectern.send('T1', UNRATED);
    const emptied = UNRATED.map((row, i) =>
      i % 2 ? row : { ...row, clarity: '', feedback: '', pace: '', support: '' },
    );
    expect((await lectern.send('T1', emptied)).reason).toContain('20 of its 40 evaluations');
  });

  it('waits if it has every class, but half their responses', async () => {
    const responses = Array.from({ length: 200 }, (_, i) => ({
      teacher: teacherId(i % 10),
      clarity: 1 + ((i % 7) % 5),
      pace: 1 + ((i % 11) % 5),
    }));
    const lectern = await office();
    await lectern.send('T1', responses);
    expect((await lectern.send('T1', responses.slice(0, 100))).reason).toContain('100 of its 200 responses');
  });

  it.each(['export.csv', 'correction.csv'])('named %s, with section 1 for 01, is refused', async (name) => {
    const lectern = await office();
    await lectern.send(
      'T1',
      GOOD.map((row) => ({ ...row, section: '01' })),
    );
    const summary = await lectern.send('T1', { [name]: GOOD.map((row) => ({ ...row, section: '1' })) });
    expect(summary).toMatchObject({ status: 'rejected', reason: expect.stringMatching(/"01"/) });
    expect([(await lectern.scores()).length, (await lectern.status()).waiting]).toEqual([40, []]);
  });

  it('that is rejected leaves the accepted one to be read under a new programme file', async () => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    expect((await lectern.send('T1', withCell(GOOD, 2, { clarity: 'splendid' }))).status).toBe('rejected');
    const summary = await lectern.send('T1', {}, { config: programmeFile('columns: { ignore: [pace] }') });
    expect(summary.columns).toContainEqual(expect.objectContaining({ column: 'pace', role: 'ignored' }));
    expect(summary.counts.scored).toBe(40);
  });

  it('can be checked against the state without changing it', async () => {
    const lectern = await office();
    await lectern.send('T1', UNRATED);
    const before = [await lectern.head(), filesUnder(lectern.folder).map(({ name }) => name)];
    const files = [{ name: 'export.csv', bytes: Buffer.from(toCsv(UNRATED.slice(0, 20))) }];
    const checked = await checkFiles(lectern.store, { programme: lectern.programme, term: 'T1', files });
    expect(checked).toMatchObject({ status: 'waiting', terms: ['T1'] });
    expect([await lectern.head(), filesUnder(lectern.folder).map(({ name }) => name)]).toEqual(before);
  });
});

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

it('an upload of 1.5 GB is refused by its size, unread and not kept', async () => {
  const lectern = await office();
  const request = await lectern.put('T1', '');
  truncateSync(join(lectern.folder, 'drops', request.drops[0]), 1.5e9);
  const get = vi.spyOn(DirectoryObjects.prototype, 'get');
  await lectern.run(request);
  expect(get).not.toHaveBeenCalledWith(request.drops[0]);
  expect(await lectern.store.drops.head(request.drops[0])).toBeUndefined();
  expect(await lectern.receipt('T1')).toContain('over the limit of 256 MiB');
});

describe('a roster', () => {
  const roster = (department) => ({
    'staff.csv': UNRATED.map(({ teacher }) => ({ teacher, email: `${teacher}@example.edu`, department })),
  });
  const departments = async (lectern) => [
    ...new Set((await lectern.scores()).map((score) => `${score.term} ${score.department}`)),
  ];

  it('reaches open terms that have no question in common', async () => {
    const lectern = await office();
    await lectern.send(
      'T1',
      UNRATED.map(({ teacher, clarity, pace }) => ({ teacher, clarity, pace })),
    );
    await lectern.send(
      'T2',
      UNRATED.map(({ teacher, feedback, support }) => ({ teacher, feedback, support })),
    );
    expect((await lectern.send(undefined, roster('Law'))).reason).toBeUndefined();
    expect(await departments(lectern)).toEqual(['T1 Law', 'T2 Law']);
  });

  it('leaves a held term held, and reaches it once the held file is rolled back', async () => {
    const lectern = await office();
    await lectern.send(
      'T1',
      UNRATED.map(({ department: _, ...row }) => row),
    );
    await lectern.send('T1', { 'noise.csv': NOISE });
    await lectern.send('T2', termRows({ teachers: 300 }));
    await lectern.send(undefined, roster('Law'));
    expect((await lectern.status()).held).toMatchObject([{ terms: ['T1'] }]);
    await lectern.rollback({ term: 'T1' });
    await lectern.close('T1');
    expect((await departments(lectern)).filter((one) => one.startsWith('T1'))).toEqual(['T1 Law']);
  });

  it('reaches the open terms, moves no score, and is rolled back with them', async () => {
    const lectern = await office();
    expect((await lectern.send(undefined, roster('Law'))).status).toBe('accepted');
    const rows = UNRATED.map(({ department: _, ...row }) => row);
    for (const term of ['T1', 'T2']) await lectern.send(term, rows);
    await lectern.close('T1');
    expect(await lectern.changes(await lectern.send(undefined, roster('Music')))).toEqual([]);
    expect(await departments(lectern)).toEqual(['T1 Law', 'T2 Music']);
    await lectern.rollback();
    await lectern.send('T3', rows);
    expect(await departments(lectern)).toEqual(['T1 Law', 'T2 Law', 'T3 Law']);
  });
});
