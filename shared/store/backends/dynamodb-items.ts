import {
  type AttributeValue,
  BatchWriteItemCommand,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import pMap from 'p-map';
import { chunks } from '../../domain/common/collections.ts';
import { backOff } from '../back-off.ts';
import type { Item, ItemKey, Items, Range, WriteCondition } from '../table.ts';
import type { ClientConfig } from './client-config.ts';

/** BatchWriteItem's limit. */
const BATCH_ITEMS = 25;
const BATCHES_AT_ONCE = 4;
const BATCH_ATTEMPTS = 20;

type Attributes = Record<string, AttributeValue>;

const toAttributes = (item: Item): Attributes =>
  marshall(item, { removeUndefinedValues: true, allowImpreciseNumbers: true });

export const fromAttributes = (attributes: Attributes) => unmarshall(attributes, { wrapNumbers: Number }) as Item;

function toExpression(condition: WriteCondition) {
  if (condition === 'new') return { ConditionExpression: 'attribute_not_exists(pk)' };
  return {
    ConditionExpression: 'attribute_not_exists(pk) OR #attribute = :value',
    ExpressionAttributeNames: { '#attribute': condition.attribute },
    ExpressionAttributeValues: marshall({ ':value': condition.equals }),
  };
}

export class DynamoDbItems implements Items {
  readonly #client: DynamoDBClient;
  readonly #name: string;

  constructor(tableName: string, config: ClientConfig) {
    this.#client = new DynamoDBClient({ maxAttempts: 8, ...config });
    this.#name = tableName;
  }

  async get(key: ItemKey): Promise<Item | undefined> {
    const command = new GetItemCommand({ TableName: this.#name, Key: marshall(key), ConsistentRead: true });
    const { Item } = await this.#client.send(command);
    return Item && fromAttributes(Item);
  }

  async put(item: Item, condition?: WriteCondition): Promise<boolean> {
    const guard = condition && toExpression(condition);
    try {
      await this.#client.send(new PutItemCommand({ TableName: this.#name, Item: toAttributes(item), ...guard }));
      return true;
    } catch (error) {
      if ((error as Error).name === 'ConditionalCheckFailedException') return false;
      throw error;
    }
  }

  async query(pk: string, { prefix, after, limit, descending }: Range): Promise<Item[]> {
    const items: Item[] = [];
    let start = after === undefined ? undefined : marshall({ pk, sk: after });
    do {
      const page = await this.#client.send(
        new QueryCommand({
          TableName: this.#name,
          KeyConditionExpression: prefix ? 'pk = :pk AND begins_with(sk, :prefix)' : 'pk = :pk',
          ExpressionAttributeValues: marshall(prefix ? { ':pk': pk, ':prefix': prefix } : { ':pk': pk }),
          ExclusiveStartKey: start,
          Limit: limit && limit - items.length,
          ScanIndexForward: !descending,
          ConsistentRead: true,
        }),
      );
      for (const attributes of page.Items ?? []) items.push(fromAttributes(attributes));
      start = page.LastEvaluatedKey;
    } while (start && items.length !== limit);
    return items;
  }

  putAll(items: Item[]): Promise<void> {
    return this.#writeAll(items.map((item) => ({ PutRequest: { Item: toAttributes(item) } })));
  }

  deleteAll(keys: ItemKey[]): Promise<void> {
    return this.#writeAll(keys.map((key) => ({ DeleteRequest: { Key: marshall(key) } })));
  }

  async #writeAll(requests: WriteRequest[]): Promise<void> {
    await pMap(chunks(requests, BATCH_ITEMS), (batch) => this.#writeBatch(batch), { concurrency: BATCHES_AT_ONCE });
  }

  async #writeBatch(batch: WriteRequest[]): Promise<void> {
    let left = batch;
    for (let attempt = 0; attempt < BATCH_ATTEMPTS; attempt++) {
      const answer = await this.#client.send(new BatchWriteItemCommand({ RequestItems: { [this.#name]: left } }));
      left = answer.UnprocessedItems?.[this.#name] ?? [];
      if (left.length === 0) return;
      await backOff(attempt);
    }
    throw new Error(`DynamoDB left ${left.length} items unprocessed after ${BATCH_ATTEMPTS} attempts.`);
  }
}
