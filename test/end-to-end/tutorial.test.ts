/** Runs the commands of docs/tutorial.md in order, and checks what it says of them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { filesUnder, ROOT, workspace } from '../support/cli.ts';

const tutorial = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const commands = [...tutorial.matchAll(/^npx lectern (.*?)(?: +# exits with (\d))?$/gm)]
  .map(([, line, status = '0']) => ({
    words: line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', '')),
    status: Number(status),
  }))
  // The portal's steps are followed in the browser suite.
  .filter(({ words }) => words[0] !== 'serve');

it("takes the tutorial's semester from its export to released pages and an exclusion", async () => {
  const { lectern, json, path, read } = workspace();
  const rowsOf = (file) => Papa.parse(read(file), { header: true, skipEmptyLines: true }).data;
  let standings;
  for (const { words, status } of commands) {
    if (words[0] === 'exclude') standings = await json('teachers');
    const result = await lectern(...words);
    expect(result.status, `${words.join(' ')}\n${result.stderr}`).toBe(status);
    if (status === 2) expect(result.stderr).toMatch(/row 18, column "Overall".*44/);
  }

  expect(rowsOf('lectern-out/changes.csv')).toMatchObject([{ teacher: 'T0005', section: 'BIO202' }]);
  const moved = (await json('teachers')).filter((row, i) => JSON.stringify(row) !== JSON.stringify(standings[i]));
  expect(moved).toMatchObject([{ teacher: 'T0005', term: '2026-Fall', sections: 7 }]);
  expect(String(filesUnder(path('lectern-out/dossiers'))[0].bytes)).toContain('Taught by a substitute from week 3');
  expect(rowsOf('lectern-out/teachers/2026-Fall/index.csv')).toContainEqual(
    expect.objectContaining({ teacher: 'T0005', email: 't0005@example.edu' }),
  );
  const pages = filesUnder(path('lectern-out/teachers/2026-Fall'))
    .map(({ bytes }) => String(bytes))
    .join();
  expect(pages).toContain('Questions were always welcome.');
  expect(read('college/2026-Fall.csv')).toContain('idiot');
  expect(pages).not.toContain('idiot');

  await json(...commands.find(({ words }) => words[0] === 'exclude').words, '--lift');
  expect(await json('teachers')).toEqual(standings);
});
