import type { Objects } from '../objects.ts';
import type { ClientConfig } from './client-config.ts';

/** Opens `s3://bucket`, or a directory, and loads only that backend's code. */
export async function openObjects(location: string, config: ClientConfig = {}): Promise<Objects> {
  if (location.startsWith('s3://')) {
    const { S3Objects } = await import('./s3-objects.ts');
    return new S3Objects(location.slice('s3://'.length), config);
  }
  const { DirectoryObjects } = await import('./directory-objects.ts');
  return new DirectoryObjects(location);
}
