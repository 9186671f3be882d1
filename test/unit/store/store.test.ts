import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'cbor-x';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod/mini';
import { VERSION } from '../../../shared/domain/common/version.ts';
import { teacherKey } from '../../../shared/domain/teacher.ts';
import { Artifacts } from '../../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../../shared/store/backends/directory-objects.ts';
import { openTable } from '../../../shared/store/backends/open-table.ts';
import { dropKey, parseDropKey } from '../../../shared/store/keys.ts';
import { readLog } from '../../../shared/store/log-items.ts';
import { appendToLog, readProgrammeState, updateProgrammeState } from '../../../shared/store/programme-state.ts';
import { ARTIFACT_KINDS } from '../../../shared/store/registry/registry.ts';
import { artifactKind } from '../../../shared/store/schemas/kind.ts';
import { SCORES } from '../../../shared/store/schemas/term.ts';
import { readScoreItems, writeScoreItems } from '../../../shared/store/score-items.ts';
import { inChunks } from '../../../shared/store/term-data.ts';
import { filesUnder, scratchFolder } from '../../support/cli.ts';

const table = await openTable(join(scratchFolder(), 'table.sqlite'));

const awkward = fc.string({ unit: fc.constantFrom(...'a#%23/.\\:é王 '), minLength: 1, maxLength: 6 });

const EMPTY = { department: '', responses: null, rating: null };
const evaluationOf = (row) => ({ ...EMPTY, enrolled: null, values: [1], attributes: [], ...row });
const scoreOf = (row) => ({
  ...EMPTY,
  score: 1,
  low: 1,
  high: 1,
  grade: null,
  method: 'mean',
  status: 'scored',
  ...row,
});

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
      selector: ([teacher, section]) => JSON.stringify([teacherKey(teacher), section]),
    });
    const findsEach = async (list, term) => {
      const ref = { programme: 'p', run: `r${++runs}`, term };
      const rows = list.map(([teacher, section]) => ({ teacher, section, term }));
      await writeScoreItems(table, ref, rows.map(evaluationOf), rows.map(scoreOf));
      for (const [teacher] of list) {
        const own = rows.filter((row) => teacherKey(row.teacher) === teacherKey(teacher));
        const expected = own.map((row) => ({ evaluation: evaluationOf(row), score: scoreOf(row) }));
        expect(new Set(await readScoreItems(table, ref, teacher.toUpperCase()))).toEqual(new Set(expected));
      }
    };
    await fc.assert(fc.asyncProperty(pairs, awkward, findsEach), { seed: 1, numRuns: 25 });
  });
});

describe('a large term', () => {
  const rows = Array.from({ length: 4800 }, (_, i) => ({
    teacher: `T${Math.floor(i / 3)}`,
    section: `${i}`,
    term: 'T1',
  }));

  it('spreads each chunk of its writes evenly over sixteen partitions', async () => {
    const putAll = vi.spyOn(table, 'putAll').mockResolvedValueOnce();
    const [chunk] = inChunks(rows);
    await writeScoreItems(table, { programme: 'p', run: 'r', term: 'T1' }, chunk.map(evaluationOf), chunk.map(scoreOf));
    const sizes = [...Map.groupBy(putAll.mock.calls[0][0], ({ key }) => key.pk).values()].map(({ length }) => length);
    expect(sizes).toHaveLength(16);
    expect(Math.max(...sizes)).toBeLessThan((2 * chunk.length) / 16);
  });

  it('is cut into chunks between teachers', () => {
    expect(inChunks(rows).map(({ length }) => length)).toEqual([1002, 1002, 1002, 1002, 792]);
  });
});

describe('the log', () => {
  const decide = (programme, by) =>
    updateProgrammeState(table, programme, (state) => appendToLog(state, { action: 'erase' }, { by }));
  const logOf = async (programme) => readLog(table, await readProgrammeState(table, programme));

  it('loses none of twenty decisions made at once', async () => {
    const names = Array.from({ length: 20 }, (_, i) => `user ${i}`);
    await Promise.all(names.map((by) => decide('busy', by)));
    const log = await logOf('busy');
    expect(log.map(({ sequence }) => sequence)).toEqual(names.map((_, i) => i + 1));
    expect(new Set(log.map(({ by }) => by))).toEqual(new Set(names));
  });

  it("outgrows an item, while the programme's item does not grow", async () => {
    for (let i = 0; i < 500; i++) await decide('long', 'x'.repeat(1000));
    expect(await logOf('long')).toHaveLength(500);
    expect(JSON.stringify(await readProgrammeState(table, 'long')).length).toBeLessThan(1500);
  });

  it('is refused if an entry is missing', async () => {
    for (let i = 0; i < 4; i++) await decide('torn', 'user');
    await table.deleteAll([{ pk: 'log#torn', sk: '0000000002' }]);
    await expect(logOf('torn')).rejects.toThrow('entries are missing');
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
  const anything = artifactKind({ name: 'anything', personal: 'none', schema: z.unknown() }).at('a/');

  it('keep typed arrays, NaN and null', async () => {
    const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
    const content = { weights: Float32Array.of(0.1, Number.NaN), rows: Int32Array.of(-1), rating: null, x: 0.1 + 0.2 };
    await artifacts.write(anything, content);
    expect(await artifacts.read(anything)).toEqual(content);
  });

  it('of a later format are refused, not misread', async () => {
    const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
    await artifacts.objects.put(anything.path, encode({ format: 99, content: {} }));
    await expect(artifacts.read(anything)).rejects.toThrow('format 99');
  });

  it('that do not fit their schema are refused, with the place', async () => {
    const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
    await artifacts.write(SCORES.at('a/', 0), [scoreOf({ teacher: 'T1', section: '', term: 'T1', score: 'high' })]);
    await expect(artifacts.read(SCORES.at('a/', 0))).rejects.toThrow('does not fit its schema at 0.score');
  });

  it('are each of one kind', () => {
    for (const kind of ARTIFACT_KINDS) {
      expect(ARTIFACT_KINDS.filter((other) => other.matches(kind.at('a/', 12).path))).toEqual([kind]);
    }
  });
});

it('the version in run.json is that of the package', () => {
  expect(VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});
