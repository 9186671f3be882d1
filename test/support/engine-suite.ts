import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { workspace } from './cli.ts';
import { itJoinsSources } from './sources-suite.ts';
import { spoiledFile, teacherId, termFile } from './term-file.ts';

const FALL = termFile({ seed: 1 });
const AWKWARD_NAME = 'évaluations d’automne + labo 100%.csv';

/**
 * A programme's life, the same on every engine. An engine has:
 * `target`, the options that point a command at it;
 * `upload(term, name, content)`, which drops a file as a registrar would and returns its receipt once there is one;
 * `contents()`, everything that it stores, as names and bytes; and `stop()`.
 */
export function describeEngine(name, startEngine) {
  describe(`a programme on ${name}`, () => {
    let engine;
    let user;
    const json = (...words) => user.json(...words, ...engine.target);
    const lectern = (...words) => user.lectern(...words, ...engine.target);

    beforeAll(async () => {
      engine = await startEngine();
      user = workspace();
    });
    afterAll(() => engine?.stop());

    it('publishes an upload, with the same scores.csv as a fresh local run', async () => {
      expect(await engine.upload('2026 Fall', AWKWARD_NAME, FALL)).toContain(': published.');
      const local = workspace();
      await local.json('run', local.write('fall.csv', FALL), '--term', '2026 Fall');
      const stored = (await engine.contents()).filter((file) => file.name.endsWith('scores.csv'));
      expect(stored.map(({ bytes }) => bytes.toString())).toEqual([local.read('lectern-out/scores.csv')]);
      expect((await lectern('scores', '--format', 'csv')).stdout).toBe(local.read('lectern-out/scores.csv'));
    });

    it('rejects a bad upload in its receipt, and leaves the scores', async () => {
      const before = await json('scores');
      expect(await engine.upload('2026 Fall', 'bad.csv', spoiledFile())).toMatch(/row 4, column "clarity"/);
      expect(await json('scores')).toEqual(before);
    });

    it('closes the term, with a page for each teacher', async () => {
      expect((await json('close', '2026 Fall', '--out', 'closed')).status).toBe('published');
      const files = readdirSync(user.path('closed/teachers/2026 Fall'));
      expect(files.filter((file) => file.endsWith('.html'))).toHaveLength(60);
    });

    it('keeps a late upload waiting until the term is reopened', async () => {
      const late = termFile({ teachers: 5, first: 61, seed: 3 });
      expect(await engine.upload('2026 Fall', 'late.csv', late)).toContain('is closed');
      expect((await json('status')).waiting).toHaveLength(1);
      expect(await json('scores')).toHaveLength(60);
      await json('reopen', '2026 Fall');
      expect(await json('scores')).toHaveLength(65);
    });

    it('rolls back to the run before', async () => {
      await json('rollback');
      expect((await lectern('scores', '--format', 'csv')).stdout).toBe(user.read('closed/scores.csv'));
    });

    it('scores an unrated term from the command line with the current model', async () => {
      const file = user.write('spring.csv', termFile({ seed: 2, rated: false }));
      expect((await json('run', file, '--term', '2027 Spring')).source).toBe('current-model');
      const history = await json('scores', '--teacher', teacherId(7));
      expect(history.map(({ term }) => term)).toEqual(['2026 Fall', '2027 Spring']);
      expect(await json('scores', '--term', '2027 Spring', '--department', 'Arts')).toHaveLength(30);
    });

    it('explains a score, and writes its page', async () => {
      const { status, stdout } = await lectern('explain', teacherId(7), '--set', 'clarity=4.5');
      expect([status, stdout]).toEqual([0, expect.stringContaining('clarity')]);
      expect((await json('reports', '--teacher', teacherId(7))).files).toHaveLength(1);
    });

    it('erases a teacher from everything, and no one else', async () => {
      const teacher = teacherId(7);
      await engine.upload('2027 Spring', `${teacher}.csv`, spoiledFile().replace('splendid', teacher));
      const others = (await json('scores')).filter((score) => score.teacher !== teacher);
      const holders = async () =>
        (await engine.contents()).filter(({ name, bytes }) => name.includes(teacher) || bytes.includes(teacher));
      expect((await holders()).length).toBeGreaterThan(10);
      await json('erase', teacher);
      expect((await holders()).map((file) => file.name)).toEqual([]);
      expect(await json('scores')).toEqual(others);
      expect((await json('close', '2027 Spring')).counts.scored).toBe(59);
    });

    it('has recorded every run, and who changed what', async () => {
      const statuses = (await json('runs')).map(({ status }) => status).join(' ');
      expect(statuses).toBe('published rejected published rejected published published rejected published');
      const { log } = await json('status');
      const actions = log.map(({ action }) => action).join(' ');
      expect(actions).toBe('programme accept close wait reopen accept rollback accept erase close');
      for (const { by, at } of log) expect([by.length > 0, Date.parse(at) > 0]).toEqual([true, true]);
    });

    itJoinsSources(() => engine);
  });
}
