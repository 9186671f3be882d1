import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../support/cli.ts';
import { localContents } from '../support/local-contents.ts';
import { referenceFile } from '../support/reference.ts';
import { toCsv } from '../support/term-file.ts';

/** These files have no quoted cells. */
function rowsOf(path) {
  const [headers, ...lines] = readFileSync(referenceFile(path), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return lines.map((cells) => Object.fromEntries(headers.map((header, j) => [header, cells[j]])));
}

it.each([
  ['miami', 589],
  ['toronto', 3563],
  ['faculty', 312],
])('%s is published whole, and read back from the table', async (task, evaluations) => {
  const { json, lectern, read } = workspace();
  expect((await json('run', referenceFile(`tasks/${task}.csv`), '--out', 'out')).status).toBe('published');
  expect((await json('scores')).filter(({ score }) => score !== null)).toHaveLength(evaluations);
  expect((await lectern('scores', '--format', 'csv')).stdout).toBe(read('out/scores.csv'));
});

describe("Miami's ten terms, dropped and closed one by one, the last without ratings", () => {
  const rows = rowsOf('data/miami-10-terms.csv');
  const terms = [...Map.groupBy(rows, ({ term }) => term)].sort();
  const [[teacher, theirs]] = [...Map.groupBy(rows, (row) => row.teacher)].sort((a, b) => b[1].length - a[1].length);
  const { json, write, path } = workspace();

  it('give a history per teacher', async () => {
    expect(terms).toHaveLength(10);
    for (const [i, [term, part]] of terms.entries()) {
      const file = write('export.csv', toCsv(i < 9 ? part : part.map((row) => ({ ...row, overall: '' }))));
      expect((await json('run', file, '--term', term)).source).toBe(i < 9 ? 'search' : 'current-model');
      expect((await json('close', term)).status).toBe('published');
    }
    expect(await json('scores')).toHaveLength(rows.length);
    const history = await json('scores', '--teacher', teacher);
    expect(history.map(({ term }) => term)).toEqual(theirs.map(({ term }) => term).sort());
  });

  it('hold no trace of an erased teacher', async () => {
    await json('erase', teacher);
    // The id is short enough to occur by chance inside a longer word, or among the bytes of a model's numbers.
    const asWord = new RegExp(`(?<![A-Za-z0-9+/])${teacher}(?![A-Za-z0-9+/])`);
    const asCbor = Buffer.concat([Buffer.of(0x60 + teacher.length), Buffer.from(teacher)]);
    const holds = ({ name, bytes }) =>
      name.includes(teacher) ||
      (name.endsWith('.cbor') ? bytes.includes(asCbor) : asWord.test(bytes.toString('latin1')));
    expect((await localContents(path('.lectern'))).filter(holds).map(({ name }) => name)).toEqual([]);
    expect(await json('scores')).toHaveLength(rows.length - theirs.length);
  });
});
