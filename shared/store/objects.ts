export interface ObjectInfo {
  /** Changes whenever the object is written. */
  version: string;
  /** Epoch milliseconds. */
  modified: number;
  size: number;
  /** Whether its writer started the run itself, so that the bucket's notification must not. */
  handled: boolean;
}

export interface ObjectVersion {
  key: string;
  version: string;
  current: boolean;
}

/** A bucket on AWS, a directory on a laptop. */
export interface Objects {
  /** The current version, unless one is named; undefined when there is none. */
  get(key: string, version?: string): Promise<Uint8Array | undefined>;
  head(key: string): Promise<ObjectInfo | undefined>;
  put(key: string, content: Uint8Array | string, options?: { handled: boolean }): Promise<void>;
  /** Every stored version under a prefix that ends in a slash. */
  versions(prefix: string): Promise<ObjectVersion[]>;
  /** What S3 leaves under the key of a deleted or expired object. They have no content, but their keys can name people. */
  deleteMarkers(prefix: string): Promise<ObjectVersion[]>;
  /** Deletes one version, or one delete marker, for good. */
  destroy(version: ObjectVersion): Promise<void>;
}
