import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openLocal } from '../../cli/local/deployment.ts';
import { runId } from '../../shared/domain/run/run.ts';
import { dropKey } from '../../shared/store/keys.ts';
import { filesUnder, workspace } from '../support/cli.ts';
import { spoiledFile, teacherId, termFile, termRows, toCsv } from '../support/term-file.ts';

const QUICK = ['--models', 'linear'];

describe('lectern run', () => {
  it('gives the same bytes on one worker and on two, and again with the stored model in a new process', async () => {
    const { lectern, json, write, read } = workspace();
    write('term.csv', termFile({ teachers: 120 }));
    await json('run', 'term.csv', '--workers', '1', '--state', 'a', '--out', 'one');
    await json('run', 'term.csv', '--workers', '2', '--state', 'b', '--out', 'two');
    expect(read('two/scores.csv')).toBe(read('one/scores.csv'));
    expect((await json('run', 'term.csv', '--state', 'a', '--out', 'again')).source).toBe('current-model');
    expect(read('again/scores.csv')).toBe(read('one/scores.csv'));
    expect((await lectern('scores', '--state', 'a', '--format', 'csv')).stdout).toBe(read('one/scores.csv'));
  });

  it('ends with the column roles, the factors, the leaderboard and the files', async () => {
    const { lectern, write } = workspace();
    const { status, stdout, stderr } = await lectern('run', write('term.csv', termFile()), ...QUICK);
    expect(status).toBe(0);
    expect(stderr).toContain('Running trials');
    for (const part of ['clarity, feedback, pace, support', '1 factor', 'Leaderboard', 'lectern-out/report.html']) {
      expect(stdout).toContain(part);
    }
    expect(stdout).toMatch(/published\. 60 of 60 evaluations scored/);
  });

  it('keeps its state readable by its owner alone', async () => {
    const { json, write, path } = workspace();
    await json('run', write('term.csv', termFile()), ...QUICK);
    const paths = ['', ...readdirSync(path('.lectern'), { recursive: true })].map((name) =>
      join(path('.lectern'), name),
    );
    expect(paths.filter((file) => statSync(file).mode & 0o077)).toEqual([]);
  });

  it("sends nothing to an endpoint that the shell's AWS settings name", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.writeHead(500).end(String(++requests)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const { json, write } = workspace({
      AWS_ENDPOINT_URL: url,
      AWS_ENDPOINT_URL_DYNAMODB: url,
      LECTERN_EVENT_BUS: 'bus',
    });
    await json('run', write('term.csv', termFile()), ...QUICK);
    expect(await json('scores')).toHaveLength(60);
    server.close();
    expect(requests).toBe(0);
  });

  it('exits with 3 when it is held, with its results written and nothing published', async () => {
    const { lectern, json, write, read } = workspace();
    expect((await lectern('run', write('term.csv', termFile({ signal: 0 })), ...QUICK)).status).toBe(3);
    expect(JSON.parse(read('lectern-out/run.json')).status).toBe('held');
    expect(read('lectern-out/scores.csv').trim().split('\n')).toHaveLength(61);
    expect(await json('scores')).toEqual([]);
  });

  it("takes departments' files of one name as one term", async () => {
    const { json, write } = workspace();
    const rows = termRows();
    const files = [
      write('arts/export.csv', toCsv(rows.slice(0, 30))),
      write('science/export.csv', toCsv(rows.slice(30))),
    ];
    expect((await json('run', ...files, ...QUICK)).counts.scored).toBe(60);
  });

  it('keeps ids, terms and departments as the text they are', async () => {
    const { json, write } = workspace();
    const rows = termRows();
    const ids = ['007', 'a#b', 'a', 'a%23b', '__proto__', '=1+1', '../x', 'Zoë 王'];
    for (const [i, teacher] of ids.entries()) rows[i].teacher = teacher;
    await json('run', write('term.csv', toCsv(rows)), '--term', '2026/27 #1', ...QUICK);
    for (const teacher of ids) {
      expect(await json('scores', '--teacher', teacher)).toMatchObject([{ teacher, term: '2026/27 #1' }]);
    }
  });
});

describe('bad input', () => {
  it.each([
    ['an empty file', '', /bad\.csv.*empty/],
    ['a file without teachers', 'clarity,overall\n1,2\n3,4\n', /bad\.csv.*teacher/],
    ['text among numbers', spoiledFile(), /bad\.csv, row 4, column "clarity".*splendid/],
  ])('such as %s exits with 2, names the cause and changes nothing', async (_, content, message) => {
    const { lectern, json, write, read } = workspace();
    await json('run', write('good.csv', termFile()), ...QUICK);
    const before = [await json('scores'), read('lectern-out/scores.csv'), read('lectern-out/run.json')];
    const { status, stderr } = await lectern(
      'run',
      write('more.csv', termFile({ first: 100 })),
      write('bad.csv', content),
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect([await json('scores'), read('lectern-out/scores.csv'), read('lectern-out/run.json')]).toEqual(before);
  });

  it.each([
    [['run', 'missing.csv'], 'missing.csv: there is no such file'],
    [['run', 'term.csv', '--config', 'bad.yaml'], /bad\.yaml, row 2.*sed/],
    [['run', 'term.csv', '--seed', 'x'], 'whole number'],
    [['run', 'term.csv', '--term', '..'], '--term takes a name'],
    [['run', 'term.csv', '--programme', '../x'], "programme's name"],
    [['run', 'term.csv', '--out', 'term.csv'], 'cannot be used as a folder'],
    [['run', 'scores.csv', '--out', '.'], 'would overwrite scores.csv'],
    [['run', '~$term.xlsx'], 'temporary'],
    [['scores'], 'There is no state'],
    [['grade'], 'unknown command'],
  ])('in the command %j exits with 2 and makes no state', async (words, message) => {
    const { lectern, write, path } = workspace();
    write('term.csv', termFile());
    write('bad.yaml', 'name: a\nsed: 1\n');
    const { status, stderr } = await lectern(...words);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
    expect(existsSync(path('.lectern'))).toBe(false);
  });
});

describe('the local state', () => {
  it.each(['Reading the files', 'Running trials', 'Scoring'])('survives a run killed at "%s"', async (stage) => {
    const { start, json, write, read } = workspace();
    await json('run', write('term.csv', termFile()), ...QUICK);
    const before = await json('scores');
    const { child, ended } = start('run', write('term.csv', termFile({ teachers: 1500, seed: 2 })), ...QUICK);
    child.stderr.on('data', (text) => String(text).includes(stage) && child.kill('SIGKILL'));
    await ended;
    expect(await json('scores')).toEqual(before);
    expect((await json('runs')).map(({ status }) => status)).toEqual(['published', 'failed']);
    await json('run', 'term.csv', ...QUICK);
    await json('run', 'term.csv', ...QUICK, '--state', 'fresh', '--out', 'clean');
    expect(read('lectern-out/scores.csv')).toBe(read('clean/scores.csv'));
    expect(await json('scores')).toHaveLength(1500);
  });

  it('takes two commands at once in turn', async () => {
    const { json, write } = workspace();
    const files = [write('a.csv', termFile()), write('b.csv', termFile({ first: 100, seed: 2 }))];
    const summaries = await Promise.all(files.map((file) => json('run', file, ...QUICK)));
    expect(summaries.map(({ counts }) => counts.scored).sort((a, b) => a - b)).toEqual([60, 120]);
    expect(await json('scores')).toHaveLength(120);
  });

  it('is shared by a server and commands, and an erasure leaves no trace while the server has it open', async () => {
    const { json, write, path } = workspace();
    const server = await openLocal(path('.lectern'), { create: true, shared: true, workers: 1 });
    const drops = [dropKey('default', 'T1', 'a.csv')];
    await server.drops.put(drops[0], termFile());
    await Promise.all([
      server.execute({ programme: 'default', run: runId(), drops, options: { models: ['linear'] } }, () => {}),
      json('run', write('b.csv', termFile({ first: 100, seed: 2 })), '--term', 'T1', ...QUICK),
    ]);
    expect(await json('scores')).toHaveLength(120);
    const traces = () => filesUnder(path('.lectern')).filter(({ bytes }) => bytes.includes(teacherId(1)));
    await json('erase', teacherId(1));
    expect(traces().map(({ name }) => name)).toEqual([]);
    await server.close();
    expect(await json('scores')).toHaveLength(119);
  });

  it("remembers a programme's file, and reads earlier drops again when it changes", async () => {
    const { json, write } = workspace();
    const config = write('p.yaml', 'name: survey\ncolumns:\n  ignore: [pace]\n');
    await json('run', write('a.csv', termFile()), '--programme', 'survey', ...QUICK);
    await json('run', write('b.csv', termFile({ first: 100 })), '--config', config, ...QUICK);
    const { factors } = await json('run', write('c.csv', termFile({ first: 200 })), '--programme', 'survey', ...QUICK);
    expect(factors).toMatchObject({ rows: 180, indicators: ['clarity', 'feedback', 'support'] });
  });
});
