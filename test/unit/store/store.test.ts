import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'cbor-x';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VERSION } from '../../../shared/domain/common/version.ts';
import { Artifacts } from '../../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../../shared/store/backends/directory-objects.ts';
import { openTable } from '../../../shared/store/backends/open-table.ts';
import { dropKey, parseDropKey } from '../../../shared/store/keys.ts';
import { readProgrammeState, updateProgrammeState } from '../../../shared/store/programme-state.ts';
import { publishedScores, writeScores } from '../../../shared/store/score-items.ts';
import { filesUnder, scratchFolder } from '../../support/cli.ts';

const table = await openTable(join(scratchFolder(), 'table.sqlite'));

const awkward = fc.string({ unit: fc.constantFrom(...'a#%23/.\\:é王 '), minLength: 1, maxLength: 6 });

describe('keys', () => {
  it('give back any term and file name', async () => {
    const roundTrip = (term, file) => {
      expect(parseDropKey(dropKey('p', term, file))).toEqual({ programme: 'p', term, file });
    };
    await fc.assert(fc.property(awkward, awkward, roundTrip), { seed: 1 });
  });

  it('keep any teachers and sections apart, and find each teacher alone', async () => {
    let runs = 0;
    const pairs = fc.uniqueArray(fc.tuple(awkward, awkward), {
      minLength: 1,
      selector: (pair) => JSON.stringify(pair),
    });
    const findsEach = async (list, term) => {
      const run = `r${++runs}`;
      const scores = list.map(([teacher, section]) => ({ teacher, section, term }));
      await writeScores(table, { programme: 'p', run }, scores);
      for (const [teacher] of list) {
        const found = await publishedScores(table, { programme: 'p', terms: [{ term, run }] }, { teacher });
        expect(new Set(found)).toEqual(new Set(scores.filter((score) => score.teacher === teacher)));
      }
    };
    await fc.assert(fc.asyncProperty(pairs, awkward, findsEach), { seed: 1, numRuns: 25 });
  });
});

describe('the table', () => {
  it('loses none of twenty changes to a head made at once', async () => {
    await Promise.all(Array.from({ length: 20 }, () => updateProgrammeState(table, 'busy', (head) => head.sequence++)));
    expect((await readProgrammeState(table, 'busy')).sequence).toBe(20);
  });
});

describe('objects in a directory', () => {
  it('stay inside it, whatever their keys', async () => {
    const root = join(scratchFolder(), 'a/bucket');
    const objects = new DirectoryObjects(root);
    const keys = ['x/../../out', 'x/..\\..\\out', 'x/.hidden', 'x/%2e%2e/y'];
    for (const key of keys) await objects.put(key, key);
    expect((await objects.versions('x/')).map(({ key }) => key).sort()).toEqual(keys.toSorted());
    expect(filesUnder(dirname(dirname(root))).filter(({ name }) => !name.startsWith('a/bucket/x/'))).toEqual([]);
  });
});

describe('artifacts', () => {
  it('keep typed arrays, NaN and null', async () => {
    const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
    const content = { weights: Float32Array.of(0.1, Number.NaN), rows: Int32Array.of(-1), rating: null, x: 0.1 + 0.2 };
    await artifacts.write('a', content);
    expect(await artifacts.read('a')).toEqual(content);
  });

  it('of a later format are refused, not misread', async () => {
    const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
    await artifacts.objects.put('a', encode({ format: 2, content: {} }));
    await expect(artifacts.read('a')).rejects.toThrow('format 2');
  });
});

it('the version in run.json is that of the package', () => {
  expect(VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});
