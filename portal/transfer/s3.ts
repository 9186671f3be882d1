/** Lambda takes and gives 6 MB a request, so on AWS files go straight between the browser and S3. */
import { randomUUID } from 'node:crypto';
import { GetObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { createPresignedPost } from '@aws-sdk/s3-presigned-post';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { MAX_BYTES } from '../../shared/intake/files/limits.ts';
import type { Objects } from '../../shared/store/objects.ts';
import { DOWNLOADS } from '../../shared/store/portal/keys.ts';
import { attachment } from '../core/links.ts';
import type { Transfers } from '../core/portal.ts';

const MIB = 2 ** 20;
/** Base64 adds a third, and escaping in JSON can add as much. */
const LARGEST_RESPONSE = 3 * MIB;
const UPLOAD_SECONDS = 3600;
const DOWNLOAD_SECONDS = 60;
/** Above Lectern's own limit, so that a file that is too large gets the portal's message, not S3's XML. */
const LARGEST_UPLOAD = 4 * MAX_BYTES;

/** `buckets` are addresses such as s3://name. */
export function s3Transfers(
  client: S3Client,
  buckets: { drops: string; artifacts: string },
  artifacts: Objects,
): Transfers {
  return {
    checkLimit: 25 * MIB,

    uploadForm: (prefix, back) =>
      createPresignedPost(client, {
        Bucket: new URL(buckets.drops).host,
        // S3 puts the file's name in the place of this variable.
        Key: `${prefix}\${filename}`,
        Fields: { success_action_redirect: back },
        Conditions: [['content-length-range', 0, LARGEST_UPLOAD]],
        Expires: UPLOAD_SECONDS,
      }),

    async downloadAddress(programme, { name, type, bytes }) {
      if (bytes.length <= LARGEST_RESPONSE) return undefined;
      const key = `${DOWNLOADS}${programme}/${randomUUID()}`;
      await artifacts.put(key, bytes);
      const command = new GetObjectCommand({
        Bucket: new URL(buckets.artifacts).host,
        Key: key,
        ResponseContentType: type,
        ResponseContentDisposition: attachment(name),
        ResponseCacheControl: 'no-store',
      });
      return getSignedUrl(client, command, { expiresIn: DOWNLOAD_SECONDS });
    },
  };
}
