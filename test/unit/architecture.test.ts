/** Biome checks the layers' direction, and cycles between files. This checks the folders. */
import { globSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, it } from 'vitest';

const SHARED = resolve(import.meta.dirname, '../../shared');
const MOST_FILES = 21;

const files = globSync('**/*.{ts,tsx}', { cwd: SHARED }).filter((file) => !file.includes('generated'));
const folders = Map.groupBy(files, dirname);

function importedFolders(folder) {
  const targets = (folders.get(folder) ?? []).flatMap((file) =>
    [...readFileSync(join(SHARED, file), 'utf8').matchAll(/(?:from |import\(\s*)'(\.[^']+)'/g)].map(([, path]) =>
      dirname(join(folder, path)),
    ),
  );
  return new Set(targets.filter((target) => target !== folder));
}

it('has no folder of shared/ in an import cycle', () => {
  const [cycles, visited] = [[], new Set()];
  const visit = (folder, path) => {
    if (path.includes(folder)) cycles.push([...path.slice(path.indexOf(folder)), folder].join(' → '));
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const target of importedFolders(folder)) visit(target, [...path, folder]);
  };
  for (const folder of folders.keys()) visit(folder, []);
  expect(visited.size).toBeGreaterThan(20);
  expect(cycles).toEqual([]);
});

it('has no folder of shared/ with many more than twenty files', () => {
  expect([...folders].filter(([, inside]) => inside.length > MOST_FILES).map(([folder]) => folder)).toEqual([]);
});
