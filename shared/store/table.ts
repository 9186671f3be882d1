import {
  type AttributeValue,
  BatchWriteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import pMap from 'p-map';
import { chunks } from '../domain/collections.ts';
import { backOff } from './back-off.ts';
import { checkFormat, FORMAT } from './format.ts';

/** BatchWriteItem's limit. */
const BATCH_ITEMS = 25;
const BATCHES_AT_ONCE = 4;
const BATCH_ATTEMPTS = 20;

export interface ItemKey {
  pk: string;
  sk: string;
}

type Attributes = Record<string, AttributeValue>;

/** A write goes ahead if the item is new, or if this attribute has this value. */
export interface NewOr {
  attribute: string;
  equals: string | number;
}

const toAttributes = (key: ItemKey, content: object): Attributes =>
  marshall({ ...content, ...key, format: FORMAT }, { removeUndefinedValues: true, allowImpreciseNumbers: true });

function toContent<Content>(attributes: Attributes): Content {
  const { pk: _pk, sk: _sk, format, ...content } = unmarshall(attributes, { wrapNumbers: Number });
  checkFormat(format);
  return content as Content;
}

/** The DynamoDB table. Every read is strongly consistent, and nothing scans. */
export class Table {
  readonly #client: DynamoDBClient;
  readonly #name: string;

  constructor(name: string, config: DynamoDBClientConfig = {}) {
    this.#client = new DynamoDBClient({ maxAttempts: 8, ...config });
    this.#name = name;
  }

  async get<Content>(key: ItemKey): Promise<Content | undefined> {
    const command = new GetItemCommand({ TableName: this.#name, Key: marshall(key), ConsistentRead: true });
    const { Item } = await this.#client.send(command);
    return Item && toContent<Content>(Item);
  }

  /** False when the condition did not hold. */
  async put(key: ItemKey, content: object, condition?: NewOr): Promise<boolean> {
    const guard = condition && {
      ConditionExpression: 'attribute_not_exists(pk) OR #attribute = :value',
      ExpressionAttributeNames: { '#attribute': condition.attribute },
      ExpressionAttributeValues: marshall({ ':value': condition.equals }),
    };
    try {
      await this.#client.send(
        new PutItemCommand({ TableName: this.#name, Item: toAttributes(key, content), ...guard }),
      );
      return true;
    } catch (error) {
      if ((error as Error).name === 'ConditionalCheckFailedException') return false;
      throw error;
    }
  }

  /** A partition's items in key order, or those whose sort key starts with `prefix`. */
  async query<Content>(pk: string, prefix?: string): Promise<Content[]> {
    const items: Content[] = [];
    let start: Attributes | undefined;
    do {
      const page = await this.#client.send(
        new QueryCommand({
          TableName: this.#name,
          KeyConditionExpression: prefix ? 'pk = :pk AND begins_with(sk, :prefix)' : 'pk = :pk',
          ExpressionAttributeValues: marshall(prefix ? { ':pk': pk, ':prefix': prefix } : { ':pk': pk }),
          ExclusiveStartKey: start,
          ConsistentRead: true,
        }),
      );
      for (const item of page.Items ?? []) items.push(toContent<Content>(item));
      start = page.LastEvaluatedKey;
    } while (start);
    return items;
  }

  putAll(items: { key: ItemKey; content: object }[]): Promise<void> {
    return this.#writeAll(items.map(({ key, content }) => ({ PutRequest: { Item: toAttributes(key, content) } })));
  }

  deleteAll(keys: ItemKey[]): Promise<void> {
    return this.#writeAll(keys.map((key) => ({ DeleteRequest: { Key: marshall(key) } })));
  }

  async #writeAll(requests: WriteRequest[]): Promise<void> {
    await pMap(
      chunks(requests, BATCH_ITEMS),
      async (batch) => {
        let left = batch;
        for (let attempt = 0; attempt < BATCH_ATTEMPTS; attempt++) {
          const answer = await this.#client.send(new BatchWriteItemCommand({ RequestItems: { [this.#name]: left } }));
          left = answer.UnprocessedItems?.[this.#name] ?? [];
          if (left.length === 0) return;
          await backOff(attempt);
        }
        throw new Error(`DynamoDB left ${left.length} items unprocessed after ${BATCH_ATTEMPTS} attempts.`);
      },
      { concurrency: BATCHES_AT_ONCE },
    );
  }
}
