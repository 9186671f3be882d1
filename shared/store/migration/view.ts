/** A format 1 programme's published results as this release has them, migrated into memory for a caller who may not write. */
import { Artifacts } from '../artifacts.ts';
import type { Objects } from '../objects.ts';
import { PROGRAMMES } from '../partitions.ts';
import type { Store } from '../store.ts';
import { type Item, type ItemKey, type Items, Table } from '../table.ts';
import { migrate } from './migrate.ts';

/** While `isMigrating`, writes go to memory. After that they go to the store itself, which decides whether to allow them. */
interface Phase {
  isMigrating: boolean;
}

function objectsOver(base: Objects, phase: Phase): Objects {
  const written = new Map<string, Uint8Array>();
  return {
    get: async (key, version) => written.get(key) ?? base.get(key, version),
    async put(key, content, options) {
      if (phase.isMigrating) written.set(key, Buffer.from(content));
      else await base.put(key, content, options);
    },
    head: (key) => base.head(key),
    versions: (prefix) => base.versions(prefix),
    deleteMarkers: (prefix) => base.deleteMarkers(prefix),
    destroy: (version) => base.destroy(version),
  };
}

function memoryItems(partitions: Map<string, Map<string, Item>>): Items {
  const putAll = async (items: Item[]) => {
    for (const item of items) partitions.set(item.pk, (partitions.get(item.pk) ?? new Map()).set(item.sk, item));
  };
  return {
    get: async ({ pk, sk }) => partitions.get(pk)?.get(sk),
    put: (item) => putAll([item]).then(() => true),
    query: async (pk, { prefix = '' }) =>
      [...(partitions.get(pk)?.values() ?? [])].filter(({ sk }) => sk.startsWith(prefix)),
    putAll,
    async deleteAll() {},
  };
}

/** A migration writes only the programme's item and partitions that format 1 does not have. */
class TableOver extends Table {
  readonly #base: Table;
  readonly #phase: Phase;
  readonly #partitions: Map<string, Map<string, Item>>;

  constructor(base: Table, phase: Phase, partitions = new Map<string, Map<string, Item>>()) {
    super(memoryItems(partitions));
    this.#base = base;
    this.#phase = phase;
    this.#partitions = partitions;
  }

  override async get<Content>(key: ItemKey): Promise<Content | undefined> {
    return (await super.get<Content>(key)) ?? this.#base.get<Content>(key);
  }

  override query<Content>(...parameters: Parameters<Table['query']>): Promise<Content[]> {
    const isNew = parameters[0] !== PROGRAMMES && this.#partitions.has(parameters[0]);
    return isNew ? super.query(...parameters) : this.#base.query(...parameters);
  }

  override put(...parameters: Parameters<Table['put']>): Promise<boolean> {
    if (this.#phase.isMigrating) return super.put(...parameters);
    if (parameters[0].pk !== PROGRAMMES) return this.#base.put(...parameters);
    throw new Error('The state has format 1. An operator migrates it with "lectern status".');
  }

  override putAll(...parameters: Parameters<Table['putAll']>): Promise<void> {
    return this.#phase.isMigrating ? super.putAll(...parameters) : this.#base.putAll(...parameters);
  }

  override deleteAll(keys: ItemKey[]): Promise<void> {
    return this.#base.deleteAll(keys);
  }
}

export async function migratedView({ drops, artifacts, table }: Store, programme: string): Promise<Store> {
  const phase = { isMigrating: true };
  const view = {
    drops,
    artifacts: new Artifacts(objectsOver(artifacts.objects, phase)),
    table: new TableOver(table, phase),
  };
  await migrate(view, programme, { resultsOnly: true });
  phase.isMigrating = false;
  return view;
}
