/** What only the command line shows of the history: exit statuses, folders and the files in --out. */
import { existsSync, mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { expect, it } from 'vitest';
import { workspace } from '../../support/cli.ts';
import { termFile, termRows, toCsv } from '../../support/term-file.ts';

const linesOf = (text) => text.trim().split(/\r?\n/);

it('keeps two departments apart in the only programme, and makes a file that is cut off wait', async () => {
  const { json, lectern, write, read } = workspace();
  const physics = termRows({ teachers: 40, rated: false });
  await json('run', write('physics/export.csv', toCsv(physics)), '--config', write('survey.yaml', 'name: survey'));
  const chemistry = await json('run', write('chem/export.csv', termFile({ teachers: 30, first: 100, rated: false })));
  expect(chemistry).toMatchObject({ programme: 'survey', counts: { scored: 70 } });

  const cut = await lectern('run', write('physics/export.csv', toCsv(physics.slice(0, 20))));
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringContaining('lectern accept') });
  expect((await lectern('status')).stdout).toMatch(/waiting file.*\nexport\.csv/);
  await json('accept', '--reason', 'They have left');
  const changes = linesOf(read('lectern-out/changes.csv'));
  expect([changes.length, changes[1]]).toEqual([21, expect.stringMatching(/^Q021ZX,,undated,withdrawn,\d/)]);
  expect((await json('status')).log.at(-1)).toMatchObject({ action: 'accept', reason: 'They have left' });
});

it("writes all of a file's terms to scores.csv, though only one was scored again", async () => {
  const { json, lectern, write, read } = workspace();
  const rows = ['T1', 'T2'].flatMap((term) => termRows({ term, teachers: 20, rated: false }));
  await json('run', write('all.csv', toCsv(rows)));
  expect((await json('run', write('all.csv', toCsv(rows.with(0, { ...rows[0], clarity: 1 }))))).terms).toEqual(['T1']);
  expect(read('lectern-out/scores.csv')).toBe((await lectern('scores', '--format', 'csv')).stdout);
  expect(linesOf(read('lectern-out/changes.csv'))).toHaveLength(2);
});

it.runIf(existsSync('/dev/full'))(
  'says that a run was published though --out is full, and how to get its files',
  async () => {
    const { lectern, write, read, path } = workspace();
    mkdirSync(path('full'));
    symlinkSync('/dev/full', path('full/.scores.csv.partial'));
    const { status, stderr } = await lectern('run', write('a.csv', termFile({ rated: false })), '--out', 'full');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/was published.*the disk is full/)]);
    await lectern(...stderr.match(/lectern (runs .*)/)[1].split(' '));
    expect(linesOf(read('DIR/scores.csv'))).toHaveLength(61);
  },
);

it('refuses a 1.5 GB file by its size, and keeps nothing of it', async () => {
  const { lectern, write, path } = workspace();
  truncateSync(path(write('huge.csv', '')), 1.5e9);
  expect(await lectern('run', 'huge.csv')).toMatchObject({ status: 2, stderr: expect.stringContaining('256 MiB') });
  expect(existsSync(path('.lectern'))).toBe(false);
});
