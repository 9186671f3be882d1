/** What both backends of the table must do alike. */
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { openTable } from '../../../shared/store/backends/open-table.ts';
import { SqliteItems } from '../../../shared/store/backends/sqlite-items.ts';
import { filesUnder, scratchFolder } from '../../support/cli.ts';
import { startTable } from '../../support/dynamodb.ts';

const server = await startTable();
Object.assign(process.env, server.environment);
afterAll(server.close);

const awkward = fc.string({ unit: fc.constantFrom(...'ab#%_"\'é王\uffff😀 '), minLength: 1, maxLength: 3 });
const byUtf8 = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

describe.each([
  ['DynamoDB', await openTable('lectern')],
  ['SQLite', await openTable(join(scratchFolder(), 'table.sqlite'))],
])('the table on %s', (_, table) => {
  it('gives back JSON values, and leaves out what is undefined', async () => {
    const content = { text: 'é\u0000王', empty: '', x: 0.1 + 0.2, none: null, list: [1, { deep: true }] };
    await table.put({ pk: 'values', sk: 'a' }, { ...content, missing: undefined });
    expect(await table.get({ pk: 'values', sk: 'a' })).toStrictEqual(content);
    expect(await table.get({ pk: 'values', sk: 'b' })).toBeUndefined();
  });

  it('writes under a condition only if the item is new or the attribute has the value', async () => {
    const key = { pk: 'conditions', sk: 'a' };
    const put = (revision, attribute, equals) => table.put(key, { revision, status: 'open' }, { attribute, equals });
    expect(await put(1, 'revision', 0)).toBe(true);
    expect(await put(2, 'revision', 0)).toBe(false);
    expect(await put(2, 'revision', '1')).toBe(false);
    expect(await put(2, 'absent', 1)).toBe(false);
    expect(await put(2, 'revision', 1)).toBe(true);
    expect(await put(3, 'status', 'open')).toBe(true);
    expect(await table.get(key)).toEqual({ revision: 3, status: 'open' });
  });

  it('lists the keys with a prefix in the order of their UTF-8, without those deleted', async () => {
    let partitions = 0;
    const lists = async ([deleted, ...kept], prefix) => {
      const pk = `order-${++partitions}`;
      await table.putAll([deleted, ...kept].map((sk) => ({ key: { pk, sk }, content: { name: sk } })));
      await table.deleteAll([{ pk, sk: deleted }]);
      const names = async (...range) => (await table.query(pk, ...range)).map(({ name }) => name);
      expect(await names()).toEqual(kept.toSorted(byUtf8));
      expect(await names(prefix)).toEqual(kept.filter((sk) => sk.startsWith(prefix)).sort(byUtf8));
    };
    const keys = fc.uniqueArray(awkward, { minLength: 20, maxLength: 40 });
    const prefix = fc.constantFrom(...'a%_é😀');
    await fc.assert(fc.asyncProperty(keys, prefix, lists), { seed: 1, numRuns: 10 });
  });

  it('writes an item that must be new only once', async () => {
    const put = (n) => table.put({ pk: 'once', sk: 'a' }, { n }, 'new');
    expect([await put(1), await put(2), await table.get({ pk: 'once', sk: 'a' })]).toEqual([true, false, { n: 1 }]);
  });

  it('reads a page at a time, in either direction', async () => {
    await table.putAll(['a1', 'b1', 'b2', 'b3', 'c1'].map((sk) => ({ key: { pk: 'pages', sk }, content: { id: sk } })));
    const page = async (range) => (await table.query('pages', range)).map(({ id }) => id).join();
    expect(await page({ limit: 2 })).toBe('a1,b1');
    expect(await page({ after: 'b1', limit: 9 })).toBe('b2,b3,c1');
    expect(await page({ prefix: 'b', descending: true, limit: 2 })).toBe('b3,b2');
    expect(await page({ prefix: 'b', descending: true, after: 'b2' })).toBe('b1');
  });

  it('reads a partition past the 1 MB of one page', async () => {
    const content = { text: 'x'.repeat(100_000) };
    await table.putAll(Array.from({ length: 30 }, (_, i) => ({ key: { pk: 'large', sk: String(i) }, content })));
    expect(await table.query('large')).toHaveLength(30);
  });

  it('refuses an item over 400 KB', async () => {
    await expect(table.put({ pk: 'huge', sk: 'a' }, { text: 'x'.repeat(410_000) })).rejects.toThrow(/size|400 KB/);
  });
});

it("a vacuum leaves no deleted or overwritten text in SQLite's files, while another connection is open", async () => {
  const folder = scratchFolder();
  const [items, other] = [0, 1].map(() => new SqliteItems(join(folder, 'table.sqlite')));
  const all = Array.from({ length: 2000 }, (_, i) => ({ pk: 'p', sk: i % 7 ? `kept${i}` : `ERASED${i}` }));
  await other.putAll([...all, { pk: 'q', sk: 'a', text: 'ERASED' }]);
  await other.query('p', {});
  const holders = () => filesUnder(folder).filter(({ bytes }) => bytes.includes('ERASED'));
  await items.deleteAll(all.filter(({ sk }) => sk.startsWith('ERASED')));
  await items.put({ pk: 'q', sk: 'a' });
  expect(holders()).not.toEqual([]);
  items.vacuum();
  expect(holders()).toEqual([]);
  expect(await other.query('p', {})).toHaveLength(1714);
});
