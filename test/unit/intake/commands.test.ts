import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { check } from '../../../cli/commands/check.ts';
import { init } from '../../../cli/commands/init.ts';
import { scratchFolder } from '../../support/cli.ts';
import { column, csv, read, TABLE, withCell } from './support.ts';

const folder = scratchFolder();
afterEach(() => vi.restoreAllMocks());

function saved(name, rows) {
  writeFileSync(join(folder, name), csv(rows));
  return join(folder, name);
}

async function outcomeOf(command) {
  const write = vi.spyOn(process.stdout, 'write').mockClear().mockReturnValue(true);
  const error = await command().catch((thrown) => thrown);
  return { error, printed: write.mock.calls.map(([text]) => text).join('') };
}

it('check prints a receipt for every file, and fails if one would be rejected', async () => {
  const files = [
    saved('a.csv', TABLE),
    saved('b.csv', withCell(3, 'pace', 'x')),
    saved('c.csv', TABLE.slice(0, 2)),
    saved('~$a.xlsx', []),
  ];
  const { error, printed } = await outcomeOf(() => check(files, {}));
  expect(printed).toMatch(
    /Accepted: .*a.csv[\s\S]*Rejected: .*b.csv[\s\S]*row 3, column "pace"[\s\S]*replaces 1 evaluation of .*a.csv/,
  );
  expect(error).toMatchObject({ name: 'Rejection', message: '1 file of 3 would be rejected.' });
});

it('check rejects files that are sound alone but hold different surveys', async () => {
  const { printed } = await outcomeOf(() =>
    check([saved('a.csv', TABLE), saved('d.csv', column([3], 'other'))], { json: true }),
  );
  expect(JSON.parse(printed)).toMatchObject(
    new Array(2).fill({ status: 'rejected', receipt: expect.stringContaining('different surveys') }),
  );
});

it('init writes a draft that check accepts, and overwrites nothing', async () => {
  const [file, out] = [saved('e.csv', withCell(1, 'teacher', 'Lecturer')), join(folder, 'p.yaml')];
  expect((await outcomeOf(() => init(file, { out }))).printed).toContain(`Wrote ${out}`);
  const { printed } = await outcomeOf(() => check([file], { config: out, json: true }));
  expect(JSON.parse(printed)).toMatchObject([{ status: 'accepted', evaluations: 4 }]);
  expect((await outcomeOf(() => init(file, { out }))).error.message).toContain('already exists');
});

it('every table shown to registrars is accepted', async () => {
  const tables = readFileSync(new URL('../../../docs/input.md', import.meta.url), 'utf8').match(
    /^ {4}teacher,.*\n( {4}.*\n)+/gm,
  );
  const datasets = await Promise.all(tables.map((table) => read(table.replace(/^ {4}/gm, ''))));
  expect(datasets.map(({ evaluations }) => evaluations[0].values)).toEqual([
    [4.2, 3.9],
    [3.5, 4.5],
    [4.2, 3.9],
    [4.2, 3.9],
    [88.5],
  ]);
});
