import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import pMap from 'p-map';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { isSameContent } from '../../domain/history/differences.ts';
import { ROSTERS, type SentFile } from '../../domain/history/log.ts';
import type { FixedScales } from '../../domain/scale.ts';
import { sameTerm, type Term } from '../../domain/term.ts';
import { intakeSettings } from '../../intake/programme/settings.ts';
import { readDrop } from '../../intake/read/read-drop.ts';
import { dropName, fileKey, readingKey } from '../../store/keys.ts';
import type { Key } from '../../store/schemas/kind.ts';
import type { Store } from '../../store/store.ts';
import { TRANSFERS_AT_ONCE } from '../../store/term-data.ts';
import type { ProgrammeFiles } from './programme-files.ts';

/** A file's rows for one term, under the programme's spelling of it. Undefined if it has none. */
function partFor(whole: Dataset, term: Term): Dataset | undefined {
  if (term === ROSTERS) return whole.people && whole;
  const ofTerm = <Row extends { term: Term }>(rows: Row[]) =>
    [...Map.groupBy(rows, (row) => row.term)].flatMap(([spelling, group]) => {
      if (spelling === term) return group;
      return sameTerm(spelling, term) ? group.map((row) => ({ ...row, term })) : [];
    });
  const evaluations = ofTerm(whole.evaluations);
  if (evaluations.length === 0) return undefined;
  return { ...whole, evaluations, ...(whole.comments && { comments: ofTerm(whole.comments) }) };
}

/** Returns the function that gives the bytes back. As they are, the largest file's take a tenth of a function's memory. */
function compressed(bytes: Uint8Array): () => Uint8Array {
  const deflated = deflateRawSync(bytes, { level: constants.Z_BEST_SPEED });
  // Output that fits in one chunk is not copied.
  const chunkSize = bytes.length + constants.Z_MIN_CHUNK;
  return () => inflateRawSync(deflated, { chunkSize });
}

/** Reads files term by term: new ones from their bytes, earlier ones from the store. Nothing is stored before `save`. */
export class FileReader {
  /** About files that could not be read again. */
  readonly notes = new Set<string>();
  readonly #store: Omit<Store, 'table'>;
  readonly #name: string;
  readonly #programmes: ProgrammeFiles;
  readonly #bytes = new Map<string, () => Uint8Array>();
  readonly #wholes = new Map<string, Promise<Dataset | undefined>>();
  readonly #parts = new Map<string, Dataset>();
  readonly #unsaved = new Map<Key<Dataset>, Dataset>();

  constructor(store: Omit<Store, 'table'>, name: string, programmes: ProgrammeFiles) {
    this.#store = store;
    this.#name = name;
    this.#programmes = programmes;
  }

  /** Reads a file that has just arrived, or throws a Rejection with all its problems. */
  async readNew(file: SentFile, bytes: Uint8Array, fixedScales: FixedScales | undefined): Promise<Dataset> {
    const programme = await this.#programmes.get(file.programme);
    const whole = await readDrop({ name: dropName(file), bytes }, { ...programme, fixedScales }, file.folder);
    this.#bytes.set(file.sha256, compressed(bytes));
    this.#wholes.set(file.id + file.programme, Promise.resolve(whole));
    return whole;
  }

  async #readAgain(file: SentFile): Promise<Dataset | undefined> {
    const bytes = this.#bytes.get(file.sha256)?.() ?? (await this.#store.drops.get(fileKey(this.#name, file.sha256)));
    const programme = await this.#programmes.get(file.programme);
    try {
      return bytes && (await readDrop({ name: dropName(file), bytes }, programme, file.folder));
    } catch (error) {
      if (error instanceof Rejection) return undefined;
      throw error;
    }
  }

  /** Undefined if the file's retention has ended, or if it does not read under `file.programme`. */
  async #find(file: SentFile, term: Term): Promise<Dataset | undefined> {
    const [key, id] = [readingKey(this.#name, file, term), file.id + file.programme];
    let part = this.#parts.get(key.path) ?? (this.#wholes.has(id) ? undefined : await this.#store.artifacts.find(key));
    if (!part) {
      if (!this.#wholes.has(id)) this.#wholes.set(id, this.#readAgain(file));
      const whole = await this.#wholes.get(id);
      part = whole && partFor(whole, term);
      if (part) this.#unsaved.set(key, part);
    }
    if (part) this.#parts.set(key.path, part);
    return part;
  }

  /** A file's rows for a term under a programme file, or failing that, as they were first read. */
  async part(file: SentFile, term: Term, programme: string): Promise<Dataset> {
    if (!(await this.#programmes.haveSameRules(file.programme, programme))) {
      const part = await this.#find({ ...file, programme }, term);
      if (part) return part;
      const [then, now] = await Promise.all([file.programme, programme].map((id) => this.#programmes.get(id)));
      if (!isSameContent(intakeSettings(then), intakeSettings(now))) {
        this.notes.add(`${dropName(file)} counts as it was read under another programme file.`);
      }
    }
    const part = await this.#find(file, term);
    if (!part) throw new Error(`The rows of the accepted file ${file.id} are missing.`);
    return part;
  }

  /** Stores new files under their hashes, and lets go of their bytes. */
  async keepFiles(): Promise<void> {
    for (const [hash, bytes] of this.#bytes) await this.#store.drops.put(fileKey(this.#name, hash), bytes());
    this.#bytes.clear();
  }

  /** Stores what was read, apart from the rows of new files for terms in which they do not count. */
  async save(unused: { file: SentFile; term: Term }[]): Promise<void> {
    const skipped = new Set(unused.map(({ file, term }) => readingKey(this.#name, file, term).path));
    const parts = [...this.#unsaved].filter(([{ path }]) => !skipped.has(path));
    await pMap(parts, ([key, part]) => this.#store.artifacts.write(key, part), { concurrency: TRANSFERS_AT_ONCE });
  }
}
