import { checkFormat, FORMAT } from './format.ts';

export interface ItemKey {
  pk: string;
  sk: string;
}

/** A stored item: its key, its format and its content's fields, all of them JSON values. */
export type Item = ItemKey & Record<string, unknown>;

/** A write goes ahead only if the item is new or, where an attribute is named, if that has this value. */
export type WriteCondition = 'new' | { attribute: string; equals: string | number };

/** Which of a partition's items to read. */
export interface Range {
  /** What their sort keys start with. */
  prefix?: string;
  /** The last sort key of the page before. */
  after?: string;
  limit?: number;
  descending?: boolean;
}

/** On AWS an item is deleted some days after the time in this attribute, in epoch seconds. Readers must check it too. */
export const EXPIRY_ATTRIBUTE = 'expires';

/** What holds the items: DynamoDB on AWS, SQLite on a laptop. */
export interface Items {
  get(key: ItemKey): Promise<Item | undefined>;
  put(item: Item, condition?: WriteCondition): Promise<boolean>;
  query(pk: string, range: Range): Promise<Item[]>;
  putAll(items: Item[]): Promise<void>;
  deleteAll(keys: ItemKey[]): Promise<void>;
}

const toItem = (key: ItemKey, content: object): Item => ({ format: FORMAT, ...content, ...key });

/** The content of an item of format 1 keeps its `format`, for the migration to see and for a rewrite to keep. */
function toContent<Content>({ pk: _pk, sk: _sk, format, ...content }: Item): Content {
  checkFormat(format);
  return (format === 1 ? { ...content, format } : content) as Content;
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

  /** A partition's items in key order, or a range of them, which may be given as just a prefix. */
  async query<Content>(pk: string, range: string | Range = {}): Promise<Content[]> {
    const items = await this.#items.query(pk, typeof range === 'string' ? { prefix: range } : range);
    return items.map((item) => toContent<Content>(item));
  }

  putAll(items: { key: ItemKey; content: object }[]): Promise<void> {
    return this.#items.putAll(items.map(({ key, content }) => toItem(key, content)));
  }

  deleteAll(keys: ItemKey[]): Promise<void> {
    return this.#items.deleteAll(keys);
  }
}
