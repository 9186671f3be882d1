/** A number, a list of numbers, or none. */
export type Entry = number | readonly number[] | null;

/**
 * Numbers the distinct entries, as dictionary encoding does. A survey's answers repeat, and in a list with blanks each
 * fraction is an object of 16 bytes, so a large term fits in memory only if equal entries are one object.
 */
export class Dictionary {
  readonly entries: Entry[] = [null];
  readonly #codes = new Map<number | string, number>();

  codeOf(entry: Entry): number {
    if (entry === null) return 0;
    const key = typeof entry === 'number' ? entry : entry.join();
    let code = this.#codes.get(key);
    if (code === undefined) {
      // An array that was grown holds spare room, which a copy does not.
      code = this.entries.push(typeof entry === 'number' ? entry : entry.slice()) - 1;
      this.#codes.set(key, code);
    }
    return code;
  }

  /** The one object that stands for all entries equal to this. */
  intern<Given extends Entry>(entry: Given): Given {
    return this.entries[this.codeOf(entry)] as Given;
  }
}
