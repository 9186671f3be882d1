/** Release 0.1 kept the local table in dynalite's LevelDB. This moves its items, unchanged, to SQLite. */
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { ClassicLevel } from 'classic-level';
import { fromAttributes } from '../../shared/store/backends/dynamodb-items.ts';
import type { Items } from '../../shared/store/table.ts';
import { remove, type StateFolder } from './state-folder.ts';

const BATCH = 1000;
/** dynalite's keys for items, which leaves out its description of the table. */
const ITEM_KEYS = { gt: 'item-', lt: 'item.' };

async function copyItems(path: string, items: Items): Promise<void> {
  const database = new ClassicLevel(path, { createIfMissing: false });
  await database.open();
  const values = database.values(ITEM_KEYS);
  for (let batch = await values.nextv(BATCH); batch.length > 0; batch = await values.nextv(BATCH)) {
    await items.putAll(batch.map((json) => fromAttributes(JSON.parse(json))));
  }
  await database.close();
}

/** If it is interrupted, running it again finishes it. `flush` puts the copy on disk before the original goes. */
export async function importLevelDb(folder: StateFolder, items: Items, flush: () => void): Promise<void> {
  const [table, old, unfinished, imported] = ['table', 'table.old', 'table.new', 'table.imported'].map((name) =>
    join(folder.root, name),
  );
  // An erasure that was killed while it rewrote the table can have left only `table.old` whole.
  const source = existsSync(table) ? table : old;
  if (source === table) remove(old);
  if (existsSync(source)) {
    await copyItems(source, items);
    flush();
    renameSync(source, imported);
  }
  for (const path of [unfinished, imported, folder.levelDbMarker]) remove(path);
}
