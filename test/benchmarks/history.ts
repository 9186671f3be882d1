/**
 * What a long history costs. `growth [--models a,b]` sends 40 generated terms of 500 teachers one by one, and compares
 * the state's size at 10 and at 40. `correction` runs Toronto's 21 terms, and then corrects one row of a reopened term.
 */
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, table } from '../../cli/print.ts';
import { referenceFile } from '../support/reference.ts';
import { termRows, toCsv } from '../support/term-file.ts';
import { measureProcess } from './measure-process.ts';

const LECTERN = join(import.meta.dirname, '../../bin/lectern.js');
const [only, ...options] = process.argv.slice(2);
const cwd = mkdtempSync(join(tmpdir(), 'lectern-bench-'));
const lectern = (...words) => measureProcess([LECTERN, ...words], { cwd, repeats: 1 });

function megabytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((size, file) => size + statSync(join(file.parentPath, file.name)).size, 0) / 1e6;
}

function growth() {
  const rows = [];
  for (let i = 1; i <= 40; i++) {
    const [term, state] = [`${2000 + i}-Fall`, ['--state', 'growth']];
    const send = (rated, name) => {
      writeFileSync(join(cwd, 'export.csv'), toCsv(termRows({ teachers: 500, seed: i, rated })));
      return lectern('run', 'export.csv', '--term', name, ...state, ...options);
    };
    send(true, term);
    if (i % 10 > 0) continue;
    const size = megabytesIn(join(cwd, 'growth'));
    const { seconds } = send(false, `${2001 + i}-Spring`);
    lectern('rollback', ...state);
    rows.push([i, size, size / (rows[0]?.[1] ?? size), seconds]);
  }
  print(table(['terms', 'state, MB', 'against 10 terms', 'an unrated term, s'], rows));
}

function correction() {
  const [header, ...lines] = readFileSync(referenceFile('data/toronto-21-terms.csv'), 'utf8').trim().split(/\r?\n/);
  const [columns, cells] = [header.split(','), lines.at(-1).split(',')];
  const termOf = (line) => line.split(',')[columns.indexOf('term')];
  const term = termOf(lines.at(-1));
  const send = (name, rows) => {
    writeFileSync(join(cwd, name), `${[header, ...rows].join('\n')}\n`);
    return lectern('run', name);
  };
  const corrected = (value) => lines.with(-1, cells.with(columns.indexOf('overall') - 1, value).join(','));
  const runs = [['the first run', send('all.csv', lines)]];
  lectern('close', term);
  lectern('reopen', term);
  runs.push(['one row, in the whole file', send('all.csv', corrected('3.1'))]);
  runs.push([
    "one row, in the term's file",
    send(
      'term.csv',
      corrected('3.2').filter((line) => termOf(line) === term),
    ),
  ]);
  const first = runs[0][1].seconds;
  print(
    table(
      ['run', 'seconds', 'share of the first'],
      runs.map(([name, { seconds }]) => [name, seconds, seconds / first]),
    ),
  );
}

try {
  if (only !== 'correction') growth();
  if (only !== 'growth') correction();
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
