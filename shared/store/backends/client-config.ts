import type { S3ClientConfig } from '@aws-sdk/client-s3';

/** What every AWS client of one command shares. Without it, each finds the usual credentials for itself. */
export type ClientConfig = Pick<S3ClientConfig, 'credentials'>;
