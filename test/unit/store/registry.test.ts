import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ARTIFACT_KINDS, ITEM_KINDS } from '../../../shared/store/registry/registry.ts';

it('every kind of artifact and item is in the registry, where erasure finds it', async () => {
  const files = globSync(join(import.meta.dirname, '../../../shared/store/**/*.ts'));
  const modules = await Promise.all(files.filter((file) => !file.includes('/migration/')).map((file) => import(file)));
  const declared = modules.flatMap(Object.values).filter((value) => value?.personal && (value.at || value.find));
  const namesOf = (kinds) => [...new Set(kinds.map(({ name }) => name))].sort();
  expect(namesOf([...ARTIFACT_KINDS, ...ITEM_KINDS])).toEqual(namesOf(declared));
});
