import pMap from 'p-map';
import { unique } from '../../domain/common/collections.ts';
import { sha256 } from '../../domain/common/hash.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunRef } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import { MAX_BYTES } from '../../intake/files/limits.ts';
import { mergeDrops } from '../../intake/join/merge.ts';
import { intakeSettings } from '../../intake/programme/settings.ts';
import { readDrop } from '../../intake/read/read-drop.ts';
import type { LedgerEntry } from '../../store/contents.ts';
import { parseDropKey, runKeys } from '../../store/keys.ts';
import { dropName } from '../../store/ledger.ts';
import type { ObjectInfo } from '../../store/objects.ts';
import type { Store } from '../../store/store.ts';

const READS_AT_ONCE = 8;

/** Turns drops into ledger entries, and ledger entries into one dataset. Nothing is stored before `save`. */
export class DropReader {
  readonly programme: Programme;
  readonly #store: Store;
  readonly #ref: RunRef;
  readonly #settings: string;
  readonly #datasets = new Map<string, Dataset>();
  readonly #unsaved = new Set<string>();

  constructor(store: Store, ref: RunRef, programme: Programme) {
    this.programme = programme;
    this.#store = store;
    this.#ref = ref;
    this.#settings = sha256(JSON.stringify(intakeSettings(programme)));
  }

  async #parse(key: string, bytes: Uint8Array, hash: string): Promise<Pick<LedgerEntry, 'parsed' | 'settings'>> {
    const place = parseDropKey(key);
    if (!place) throw new Error('A run was asked to read a key that is not a drop.');
    const parsed = runKeys(this.#ref).parsed(sha256(key + hash + this.#settings).slice(0, 16));
    if (!this.#datasets.has(parsed)) {
      this.#datasets.set(parsed, await readDrop({ name: dropName(key), bytes }, this.programme, place.term));
      this.#unsaved.add(parsed);
    }
    return { parsed, settings: this.#settings };
  }

  /** Reads a new drop. One that has been deleted meanwhile reads as empty. */
  async read(key: string, { size, modified }: ObjectInfo): Promise<LedgerEntry> {
    if (size > MAX_BYTES) {
      throw new Rejection([{ file: dropName(key), cause: `the file is over the limit of ${MAX_BYTES / 2 ** 20} MiB` }]);
    }
    const bytes = (await this.#store.drops.get(key)) ?? new Uint8Array();
    const hash = sha256(bytes);
    const reading = await this.#parse(key, bytes, hash);
    const terms = unique((await this.datasetOf(reading)).evaluations.map(({ term }) => term));
    return { key, sha256: hash, modified, ...reading, terms };
  }

  /** Reads an accepted drop again if the programme file has changed. Undefined if it cannot be. */
  async reread(entry: LedgerEntry): Promise<LedgerEntry | undefined> {
    if (entry.settings === this.#settings) return entry;
    const bytes = await this.#store.drops.get(entry.key);
    if (!bytes || sha256(bytes) !== entry.sha256) return undefined;
    try {
      const reading = await this.#parse(entry.key, bytes, entry.sha256);
      const terms = new Set((await this.datasetOf(reading)).evaluations.map(({ term }) => term));
      return entry.terms.every((term) => terms.has(term)) ? { ...entry, ...reading } : undefined;
    } catch (error) {
      if (error instanceof Rejection) return undefined;
      throw error;
    }
  }

  async datasetOf({ parsed }: Pick<LedgerEntry, 'parsed'>): Promise<Dataset> {
    const dataset = this.#datasets.get(parsed) ?? (await this.#store.artifacts.read(parsed));
    this.#datasets.set(parsed, dataset);
    return dataset;
  }

  async merge(entries: LedgerEntry[]) {
    const drops = await pMap(
      entries,
      async (entry) => ({
        name: dropName(entry.key),
        dataset: ofTerms(await this.datasetOf(entry), entry.terms),
      }),
      { concurrency: READS_AT_ONCE },
    );
    return mergeDrops(drops, this.programme);
  }

  async save(entries: LedgerEntry[]): Promise<void> {
    for (const entry of entries) {
      if (this.#unsaved.delete(entry.parsed))
        await this.#store.artifacts.write(entry.parsed, await this.datasetOf(entry));
    }
  }
}
