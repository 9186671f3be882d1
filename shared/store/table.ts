import { checkFormat, FORMAT } from './format.ts';

export interface ItemKey {
  pk: string;
  sk: string;
}

/** A stored item: its key, its format and its content's fields, all of them JSON values. */
export type Item = ItemKey & Record<string, unknown>;

/** A write goes ahead if the item is new, or if this attribute has this value. */
export interface WriteCondition {
  attribute: string;
  equals: string | number;
}

/** What holds the items: DynamoDB on AWS, SQLite on a laptop. */
export interface Items {
  get(key: ItemKey): Promise<Item | undefined>;
  put(item: Item, condition?: WriteCondition): Promise<boolean>;
  query(pk: string, prefix?: string): Promise<Item[]>;
  putAll(items: Item[]): Promise<void>;
  deleteAll(keys: ItemKey[]): Promise<void>;
}

const toItem = (key: ItemKey, content: object): Item => ({ ...content, ...key, format: FORMAT });

function toContent<Content>({ pk: _pk, sk: _sk, format, ...content }: Item): Content {
  checkFormat(format);
  return content as Content;
}

/** The table. Every read is strongly consistent, and nothing scans. */
export class Table {
  readonly #items: Items;

  constructor(items: Items) {
    this.#items = items;
  }

  async get<Content>(key: ItemKey): Promise<Content | undefined> {
    const item = await this.#items.get(key);
    return item && toContent<Content>(item);
  }

  /** False when the condition did not hold. */
  put(key: ItemKey, content: object, condition?: WriteCondition): Promise<boolean> {
    return this.#items.put(toItem(key, content), condition);
  }

  /** A partition's items in key order, or those whose sort key starts with `prefix`. */
  async query<Content>(pk: string, prefix?: string): Promise<Content[]> {
    return (await this.#items.query(pk, prefix)).map((item) => toContent<Content>(item));
  }

  putAll(items: { key: ItemKey; content: object }[]): Promise<void> {
    return this.#items.putAll(items.map(({ key, content }) => toItem(key, content)));
  }

  deleteAll(keys: ItemKey[]): Promise<void> {
    return this.#items.deleteAll(keys);
  }
}
