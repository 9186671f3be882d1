import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import type { Item, ItemKey, Items, Range, WriteCondition } from '../table.ts';

/** DynamoDB's limit, kept here too so that a laptop accepts nothing that AWS would refuse. */
const ITEM_BYTES = 400 * 1024;

/** With a write-ahead log, readers in any process never wait for the writer, and a killed writer loses nothing. */
const SET_UP = `
  PRAGMA busy_timeout = 60000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS items (pk TEXT, sk TEXT, item TEXT NOT NULL, PRIMARY KEY (pk, sk));`;

const PUT = 'INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET item = excluded.item';

function toRow(item: Item): string[] {
  const json = JSON.stringify(item);
  if (Buffer.byteLength(json) > ITEM_BYTES) throw new Error('An item is over 400 KB.');
  return [item.pk, item.sk, json];
}

/** Items in one SQLite file, which any number of threads and processes may have open. */
export class SqliteItems implements Items {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string) {
    this.#database = new DatabaseSync(path);
    this.#database.exec(SET_UP);
  }

  async get({ pk, sk }: ItemKey): Promise<Item | undefined> {
    return this.#select('pk = ? AND sk = ?', [pk, sk])[0];
  }

  async put(item: Item, condition?: WriteCondition): Promise<boolean> {
    const guard = condition ? ` WHERE ${condition === 'new' ? 'FALSE' : 'item ->> ? = ?'}` : '';
    const values = typeof condition === 'object' ? [condition.attribute, condition.equals] : [];
    return this.#prepare(PUT + guard).run(...toRow(item), ...values).changes > 0;
  }

  async query(pk: string, { prefix = '', after, limit = -1, descending }: Range): Promise<Item[]> {
    // Keys compare as UTF-8, as DynamoDB's do, and no UTF-8 text holds the byte FF.
    const inPrefix = "pk = ? AND sk >= ? AND sk < ? || x'ff'";
    const [pastAfter, ...start] = after === undefined ? [''] : [`AND sk ${descending ? '<' : '>'} ?`, after];
    const clause = `${inPrefix} ${pastAfter} ORDER BY sk ${descending ? 'DESC' : ''} LIMIT ?`;
    return this.#select(clause, [pk, prefix, prefix, ...start, limit]);
  }

  async putAll(items: Item[]): Promise<void> {
    this.#forEach(PUT, items.map(toRow));
  }

  async deleteAll(keys: ItemKey[]): Promise<void> {
    const rows = keys.map(({ pk, sk }) => [pk, sk]);
    this.#forEach('DELETE FROM items WHERE pk = ? AND sk = ?', rows);
  }

  /** Rebuilds the file and empties the log, so that neither holds anything that was deleted or overwritten. */
  vacuum(): void {
    this.#database.exec('VACUUM');
    if (this.#prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy)
      throw new Error("Another process kept the table's log from being emptied. Run the command again.");
  }

  close(): void {
    this.#database.close();
  }

  #prepare(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#database.prepare(sql));
  }

  #select(clause: string, values: SQLInputValue[]): Item[] {
    const rows = this.#prepare(`SELECT item FROM items WHERE ${clause}`).all(...values);
    return rows.map(({ item }) => JSON.parse(String(item)));
  }

  /** Runs a statement once for each row of values, in one transaction. */
  #forEach(sql: string, rows: string[][]): void {
    const statement = this.#prepare(sql);
    this.#database.exec('BEGIN IMMEDIATE');
    try {
      for (const row of rows) statement.run(...row);
      this.#database.exec('COMMIT');
    } finally {
      if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
    }
  }
}
