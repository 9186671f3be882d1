import { isAbsolute } from 'node:path';
import { Table } from '../table.ts';
import type { ClientConfig } from './client-config.ts';

/** Opens an SQLite file by its absolute path, or a DynamoDB table by its name, and loads only that backend's code. */
export async function openTable(location: string, config: ClientConfig = {}): Promise<Table> {
  if (isAbsolute(location)) {
    const { SqliteItems } = await import('./sqlite-items.ts');
    return new Table(new SqliteItems(location));
  }
  const { DynamoDbItems } = await import('./dynamodb-items.ts');
  return new Table(new DynamoDbItems(location, config));
}
