/**
 * formats/1-year.tgz is a format 1 state of generated data with something of everything: a closed term with a waiting
 * file, a rollback, a rejected file over an accepted one, a withdrawn term, an erasure and a held term. Its `expected`
 * folder has what that release printed for `scores`, `runs` and `status`.
 */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { release } from '../../shared/app/operations/release.ts';
import { openProgramme } from '../../shared/app/queries/programmes.ts';
import { listScores } from '../../shared/app/queries/scores.ts';
import { programmeStatus } from '../../shared/app/queries/status.ts';
import { teacherRecord } from '../../shared/app/queries/terms.ts';
import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { SqliteItems } from '../../shared/store/backends/sqlite-items.ts';
import { migrate } from '../../shared/store/migration/migrate.ts';
import { migrateWholly } from '../../shared/store/migration/open.ts';
import { unpackState } from '../support/archives.ts';
import { filesUnder, scratchFolder } from '../support/cli.ts';
import { office } from '../support/decisions.ts';
import { localContents } from '../support/local-contents.ts';
import { teacherId, termRows } from '../support/term-file.ts';

const original = await unpackState('1-year', scratchFolder());
const [scores, runs, status] = ['scores', 'runs', 'status'].map((name) =>
  JSON.parse(readFileSync(join(original, `expected/${name}.json`), 'utf8')),
);

const WRITES = [
  [DirectoryObjects.prototype, ['put', 'destroy']],
  [SqliteItems.prototype, ['put', 'putAll', 'deleteAll']],
].flatMap(([owner, methods]) => methods.map((method) => [owner, method]));

function beforeEachWrite(check) {
  for (const [owner, method] of WRITES) {
    const write = owner[method];
    vi.spyOn(owner, method).mockImplementation(async function (...parameters) {
      check();
      return write.apply(this, parameters);
    });
  }
}

async function format1({ migrated = true, ...options } = {}) {
  const folder = scratchFolder();
  cpSync(original, folder, { recursive: true, filter: (path) => !path.endsWith('expected') });
  const lectern = await office({ programme: 'default', folder, ...options });
  if (migrated) await migrateWholly(lectern.store, 'default');
  return lectern;
}

const objectsOf = ({ folder }) => ['artifacts', 'drops'].map((bucket) => filesUnder(join(folder, bucket)));

describe('a migration from format 1', () => {
  it('keeps the scores, the runs, the model, what waits and what is held', async () => {
    const lectern = await format1();
    expect(await lectern.scores()).toMatchObject(scores);
    expect(await lectern.runs()).toEqual(runs);
    const now = await lectern.status();
    expect(now).toMatchObject({
      model: status.model,
      waiting: status.waiting,
      held: [{ files: ['2026-Fall/noise.csv'] }],
    });
    expect(now.terms.filter(({ run }) => run)).toMatchObject(status.terms.filter(({ run }) => run));
    const older = now.log.filter(({ action }) => ['close', 'rollback', 'withdraw', 'erase'].includes(action));
    expect(older).toMatchObject(
      status.log.map(({ by, term, run }) => ({ by, ...(term && { term }), ...(run && { run }) })),
    );
  });

  it('changes no score when the terms are then closed', async () => {
    const lectern = await format1({ scoresOnly: false });
    for (const term of ['2025-Spring', '2025-Fall', '2026-Spring']) {
      expect(await lectern.changes(await lectern.close(term))).toEqual([]);
    }
  });

  it('lets the waiting file in, and moves no score of its reopened term', async () => {
    const lectern = await format1();
    const [summary] = await lectern.reopen('2024-Fall');
    expect((await lectern.changes(summary)).map(({ change }) => change)).toEqual(Array(5).fill('added'));
  });

  it('lets each earlier decision be undone in turn, and revives nothing', async () => {
    const lectern = await format1();
    const sizes = [];
    for (let i = 0; i < 4; i++) {
      await lectern.rollback();
      sizes.push((await lectern.scores()).length);
    }
    expect(sizes).toEqual([126, 97, 87, 58]);
    await expect(lectern.rollback()).rejects.toThrow('2024-Fall is closed');
  });

  it('leaves nothing of format 1 that an erasure would miss', async () => {
    const lectern = await format1();
    const teacher = teacherId(3);
    await lectern.erase(teacher);
    const holders = (await localContents(lectern.folder)).filter(
      ({ name, bytes }) => !name.includes('.sqlite') && bytes.includes(teacher),
    );
    expect(holders.map(({ name }) => name)).toEqual([]);
    expect(await lectern.scores()).toMatchObject(scores.filter((score) => score.teacher !== teacher));
  });

  it('is done by the first upload, without the right to delete', async () => {
    const lectern = await format1({ migrated: false });
    const destroy = vi.spyOn(DirectoryObjects.prototype, 'destroy');
    const summary = await lectern.send('2027-Spring', termRows({ rated: false }), { options: undefined });
    expect(summary).toMatchObject({ status: 'published', modelRun: status.model.run });
    expect(destroy).not.toHaveBeenCalled();
    expect((await lectern.scores()).slice(0, scores.length)).toMatchObject(scores);
  });

  it('ends the same if several run at once, or if it is killed again and again', async () => {
    const clean = await format1();
    const expected = [objectsOf(clean), await clean.status()];
    const raced = await format1({ migrated: false });
    await Promise.all([migrateWholly(raced.store, 'default'), migrate(raced.store, 'default')]);
    await migrateWholly(raced.store, 'default');
    expect([objectsOf(raced), await raced.status()]).toEqual(expected);

    const killed = await format1({ migrated: false });
    const [format1Objects] = objectsOf(killed);
    let kills = 0;
    for (let limit = 1; (await killed.head()).format1; limit += 13) {
      let writes = 0;
      beforeEachWrite(() => {
        if (++writes > limit) throw new Error('Killed');
      });
      await migrateWholly(killed.store, 'default').catch(() => kills++);
      vi.restoreAllMocks();
      if ((await killed.head()).format1 === 'unmigrated') {
        const names = new Set(format1Objects.map(({ name }) => name));
        expect(objectsOf(killed)[0].filter(({ name }) => names.has(name))).toEqual(format1Objects);
      } else expect(await killed.scores()).toMatchObject(scores);
    }
    expect(kills).toBeGreaterThan(8);
    expect([objectsOf(killed), await killed.status()]).toEqual(expected);
  });

  it("is done in memory for a reader who may only read the runs' results", async () => {
    const lectern = await format1({ migrated: false });
    const denied = () => Object.assign(new Error('Access Denied'), { name: 'AccessDenied' });
    beforeEachWrite(() => {
      throw denied();
    });
    const { get } = DirectoryObjects.prototype;
    vi.spyOn(DirectoryObjects.prototype, 'get').mockImplementation(async function (key) {
      if (!key.startsWith('runs/')) throw denied();
      return get.call(this, key);
    });
    const { store, state } = await openProgramme(lectern.store);
    expect(await listScores(store, state)).toMatchObject(scores);
    expect(await teacherRecord(store, state, teacherId(1))).toHaveLength(4);
    expect((await programmeStatus(store, state)).model).toEqual(status.model);
    await expect(release(store, { programme: 'default', term: '2024-Fall', by: 'analyst' })).rejects.toThrow(
      'Access Denied',
    );
  });
});
