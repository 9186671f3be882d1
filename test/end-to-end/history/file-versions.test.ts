import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { checkFiles } from '../../../shared/app/operations/check-files.ts';
import { DirectoryObjects } from '../../../shared/store/backends/directory-objects.ts';
import { filesUnder } from '../../support/cli.ts';
import { office, programmeFile } from '../../support/decisions.ts';
import { teacherId, termRows, toCsv } from '../../support/term-file.ts';
import { CHEMISTRY, GOOD, ids, NOISE, receiptOf, UNRATED, withCell } from './files.ts';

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

  it.each([
    ['its column of ratings', ({ overall: _, ...row }) => row, '40 of its 40 ratings'],
    ['half its ratings', (row, i) => (i % 2 ? row : { ...row, overall: '' }), '20 of its 40 ratings'],
  ])('waits if it has lost %s, and counts once it is accepted', async (_, strip, loss) => {
    const lectern = await office();
    await lectern.send('T1', GOOD);
    const before = await lectern.scores();
    expect((await lectern.send('T1', GOOD.map(strip))).reason).toContain(loss);
    expect(await lectern.scores()).toEqual(before);
    await lectern.accept();
    expect((await lectern.scores())[0]).toMatchObject({ rating: null, status: 'scored' });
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
