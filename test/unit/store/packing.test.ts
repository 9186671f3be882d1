import { decode, encode } from 'cbor-x';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Artifacts } from '../../../shared/store/artifacts.ts';
import { DirectoryObjects } from '../../../shared/store/backends/directory-objects.ts';
import { EVALUATIONS } from '../../../shared/store/schemas/term.ts';
import { readTermData, writeTermData } from '../../../shared/store/term-data.ts';
import { scratchFolder } from '../../support/cli.ts';

const artifacts = new Artifacts(new DirectoryObjects(scratchFolder()));
const key = EVALUATIONS.at('runs/p/r/');
const ROW = {
  section: '',
  term: 'Fall',
  department: '',
  responses: null,
  enrolled: null,
  rating: null,
  attributes: [],
};
const numbered = (rows) => rows.map((row, i) => ({ ...ROW, teacher: `T${i}`, ...row }));

async function storedAndRead(evaluations) {
  await artifacts.write(key, evaluations);
  return artifacts.read(key);
}

describe('stored evaluations', () => {
  it('are read as they were written, and writing leaves them alone', async () => {
    const figure = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.double({ min: 0, max: 100, noNaN: true }));
    const listOf = (entry) => fc.array(fc.option(entry), { maxLength: 5 });
    const lists = {
      values: listOf(figure),
      spread: listOf(figure),
      counts: listOf(fc.array(figure, { maxLength: 4 })),
    };
    const rows = fc.array(fc.record(lists, { requiredKeys: ['values'] })).map(numbered);
    await fc.assert(
      fc.asyncProperty(rows, async (evaluations) => {
        const copy = structuredClone(evaluations);
        expect(await storedAndRead(evaluations)).toEqual(copy);
        expect(evaluations).toEqual(copy);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it.each([255, 256, 65_535, 65_536])('keep %i distinct values apart', async (length) => {
    const values = Array.from({ length }, (_, j) => j / 7);
    expect((await storedAndRead(numbered([{ values }])))[0].values).toEqual(values);
  });

  it('keep their order from one block to the next', async () => {
    const evaluations = numbered(Array.from({ length: 2001 }, (_, i) => ({ values: [i, null] })));
    expect(await storedAndRead(evaluations)).toEqual(evaluations);
  });

  it('have the layout that docs/storage.md describes', async () => {
    await artifacts.write(key, numbered([{ values: [4.5, null, 4.5], counts: [[4, 1, 5, 1], null, null] }]));
    const [{ rows, dictionary, codes }] = decode(await artifacts.objects.get(key.path)).content.blocks;
    expect(rows).toMatchObject([{ teacher: 'T0', values: 3, counts: 3 }]);
    expect(dictionary).toEqual([null, 4.5, [4, 1, 5, 1]]);
    expect([...codes]).toEqual([1, 0, 1, 2, 0, 0]);
  });

  it.each([
    ['missing', [1]],
    ['unknown', [1, 9]],
  ])('are refused if a code is %s', async (_, codes) => {
    const block = { rows: numbered([{ values: 2 }]), dictionary: [null, 4], codes: Uint8Array.from(codes) };
    await artifacts.objects.put(key.path, encode({ format: 3, content: { blocks: [block] } }));
    await expect(artifacts.read(key)).rejects.toThrow('damaged');
  });
});

it('a stored term shares the answers that are in memory already, and keeps those that differ', async () => {
  const evaluations = numbered([{ values: [1, 2] }, { values: [3, 4], spread: [0, 1] }, { values: [5, null] }]);
  const indicators = ['a', 'b'].map((name) => ({ name, scale: null }));
  const dataset = { indicators, rating: null, attributes: [], evaluations, columns: [], notes: [] };
  await writeTermData(artifacts, 'runs/p/shared/', dataset);
  const held = numbered([{ values: [1, 2], spread: [0, 0] }, { values: [4, 3] }]);
  const read = await readTermData(artifacts, 'runs/p/shared/', { held });
  expect(read).toEqual(dataset);
  expect(read.evaluations[0].values).toBe(held[0].values);
});
