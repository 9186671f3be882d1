import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectVersionsCommand,
  type ListObjectVersionsCommandOutput,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { sha256 } from '../../domain/common/hash.ts';
import type { ObjectInfo, Objects, ObjectVersion } from '../objects.ts';
import type { ClientConfig } from './client-config.ts';

/** Its value is a hash of the key, since a copy of the object inherits it and must still start a run. */
const HANDLED = 'lectern-handled';
const CONTENT_TYPES = new Map([
  ['csv', 'text/csv; charset=utf-8'],
  ['html', 'text/html; charset=utf-8'],
  ['json', 'application/json'],
  ['txt', 'text/plain; charset=utf-8'],
]);

function unlessMissing(error: Error): undefined {
  if (error.name === 'NoSuchKey' || error.name === 'NotFound') return undefined;
  throw error;
}

export class S3Objects implements Objects {
  readonly #client: S3Client;
  readonly #bucket: string;

  constructor(bucket: string, config: ClientConfig = {}) {
    // A custom endpoint is an emulator's, where buckets have no host names.
    this.#client = new S3Client({ forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL), maxAttempts: 6, ...config });
    this.#bucket = bucket;
  }

  async get(key: string, version?: string): Promise<Uint8Array | undefined> {
    const command = new GetObjectCommand({ Bucket: this.#bucket, Key: key, VersionId: version });
    const object = await this.#client.send(command).catch(unlessMissing);
    return object?.Body?.transformToByteArray();
  }

  async head(key: string): Promise<ObjectInfo | undefined> {
    const command = new HeadObjectCommand({ Bucket: this.#bucket, Key: key });
    const object = await this.#client.send(command).catch(unlessMissing);
    return (
      object && {
        version: object.VersionId ?? object.ETag ?? '',
        modified: object.LastModified?.getTime() ?? 0,
        size: object.ContentLength ?? 0,
        handled: object.Metadata?.[HANDLED] === sha256(key),
      }
    );
  }

  async put(key: string, content: Uint8Array | string, options?: { handled: boolean }): Promise<void> {
    await this.#client.send(
      new PutObjectCommand({
        Bucket: this.#bucket,
        Key: key,
        Body: content,
        ContentType: CONTENT_TYPES.get(key.slice(key.lastIndexOf('.') + 1)),
        Metadata: options?.handled ? { [HANDLED]: sha256(key) } : undefined,
      }),
    );
  }

  versions(prefix: string): Promise<ObjectVersion[]> {
    return this.#list(prefix, 'Versions');
  }

  deleteMarkers(prefix: string): Promise<ObjectVersion[]> {
    return this.#list(prefix, 'DeleteMarkers');
  }

  async #list(prefix: string, kind: 'Versions' | 'DeleteMarkers'): Promise<ObjectVersion[]> {
    const found: ObjectVersion[] = [];
    let page: ListObjectVersionsCommandOutput | undefined;
    do {
      page = await this.#client.send(
        new ListObjectVersionsCommand({
          Bucket: this.#bucket,
          Prefix: prefix,
          KeyMarker: page?.NextKeyMarker,
          VersionIdMarker: page?.NextVersionIdMarker,
        }),
      );
      for (const { Key = '', VersionId = '', IsLatest = false } of page[kind] ?? []) {
        found.push({ key: Key, version: VersionId, current: IsLatest });
      }
    } while (page.IsTruncated);
    return found;
  }

  async destroy({ key, version }: ObjectVersion): Promise<void> {
    await this.#client.send(new DeleteObjectCommand({ Bucket: this.#bucket, Key: key, VersionId: version }));
  }
}
