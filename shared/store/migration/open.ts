import { readProgrammeState } from '../programme-state.ts';
import type { Store } from '../store.ts';
import type { Table } from '../table.ts';
import { deleteLeftovers } from './leftovers.ts';
import { migrate } from './migrate.ts';
import { migratedView } from './view.ts';

/** How S3 and DynamoDB refuse a caller. */
const DENIALS = ['AccessDenied', 'AccessDeniedException'];

/** Migrates a programme and deletes what format 1 left. Does nothing if both are done. */
export async function migrateWholly(store: Store, programme: string): Promise<void> {
  await migrate(store, programme);
  if ((await readProgrammeState(store.table, programme)).format1) await deleteLeftovers(store, programme);
}

/** A server that has been refused once does not ask again, and makes each view once. */
const refused = new WeakMap<Table, Map<string, Promise<Store> | null>>();

/** The store after migration or, for a caller who may not write, a view of it as it would then be. */
export async function migrateOrView(store: Store, programme: string): Promise<Store> {
  const views = refused.getOrInsert(store.table, new Map());
  if (!views.has(programme)) {
    try {
      await migrateWholly(store, programme);
      return store;
    } catch (error) {
      if (!DENIALS.includes((error as Error).name)) throw error;
      views.set(programme, null);
    }
  }
  if ((await readProgrammeState(store.table, programme)).format1 !== 'unmigrated') return store;
  const view = views.get(programme) ?? migratedView(store, programme);
  views.set(programme, view);
  view.catch(() => views.set(programme, null));
  return view;
}
