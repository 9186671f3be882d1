/** A number, a list of numbers, or none. */
export type Entry = number | readonly number[] | null;

/**
 * Maps as `Array.prototype.map` does, but keeps interned numbers shared. V8 unboxes the numbers of a new array, and gives
 * each an object of its own when a blank follows. An array that starts with blanks holds what it is given.
 */
export function mapShared<Item, Value>(items: ArrayLike<Item>, entryOf: (item: Item, at: number) => Value): Value[] {
  const list = new Array(items.length).fill(null);
  for (let j = 0; j < list.length; j++) list[j] = entryOf(items[j], j);
  return list;
}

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
