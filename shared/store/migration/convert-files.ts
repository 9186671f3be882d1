import { posix } from 'node:path';
import { sha256 } from '../../domain/common/hash.ts';
import type { SentFile } from '../../domain/history/log.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { originOf } from '../../domain/run/run.ts';
import { ofTerms } from '../../domain/subsets.ts';
import type { Term } from '../../domain/term.ts';
import { upgradeProgramme } from '../../learning/model/upgrade.ts';
import { fileKey, parseDropKey, programmeKey, readingKey } from '../keys.ts';
import type { Store } from '../store.ts';
import { dropAt, type LedgerEntry, ledgerAt } from './format-1.ts';

/** A ledger in this release's terms. */
export interface FilesThen {
  /** The id of the programme file. */
  programme: string;
  /** Oldest first, each with the terms for which it counted. */
  files: { file: SentFile; terms: Term[] }[];
}

/** Stores format 1's programme files, raw files and parsed files as this release does, each once. */
export class FileConverter {
  readonly #store: Store;
  readonly #name: string;
  readonly #files = new Map<string, SentFile>();
  readonly #written = new Set<string>();

  constructor(store: Store, name: string) {
    this.#store = store;
    this.#name = name;
  }

  #isFirstWrite(path: string): boolean {
    return this.#written.size < this.#written.add(path).size;
  }

  async programme(programme: Programme): Promise<string> {
    const id = sha256(JSON.stringify(programme)).slice(0, 16);
    const key = programmeKey(this.#name, id);
    if (this.#isFirstWrite(key.path)) await this.#store.artifacts.write(key, programme);
    return id;
  }

  /** Format 1 kept a raw file only under its name, where a later one may have overwritten it. */
  async file(key: string, known: Partial<Pick<LedgerEntry, 'sha256' | 'modified'>>, programme: string) {
    const id = sha256(JSON.stringify([key, known.sha256, known.modified])).slice(0, 12);
    const converted = this.#files.get(id);
    if (converted) return converted;
    const [place, bytes] = [parseDropKey(key), await this.#store.drops.get(key)];
    const hash = known.sha256 ?? (bytes && sha256(bytes));
    if (!place || hash === undefined) return undefined;
    if (bytes && sha256(bytes) === hash) await this.#store.drops.put(fileKey(this.#name, hash), bytes);
    const { file: name, term: folder } = place;
    const file = { id, name, folder, origin: originOf(posix.dirname(name)), sha256: hash, version: '', programme };
    this.#files.set(id, file);
    return file;
  }

  async #readings(file: SentFile, { parsed, terms }: LedgerEntry): Promise<void> {
    const { artifacts } = this.#store;
    const missing = terms.filter((term) => this.#isFirstWrite(readingKey(this.#name, file, term).path));
    if (missing.length === 0) return;
    const whole = await artifacts.read(dropAt(parsed));
    for (const term of missing) await artifacts.write(readingKey(this.#name, file, term), ofTerms(whole, [term]));
  }

  async ledger(path: string): Promise<FilesThen> {
    const ledger = await this.#store.artifacts.read(ledgerAt(path));
    const programme = await this.programme(upgradeProgramme(ledger.programme));
    const files: FilesThen['files'] = [];
    for (const entry of ledger.drops) {
      const file = await this.file(entry.key, entry, programme);
      if (!file) continue;
      await this.#readings(file, entry);
      await this.#readings({ ...file, programme }, entry);
      files.push({ file, terms: entry.terms });
    }
    return { programme, files };
  }
}
