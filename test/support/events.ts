import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.ts';

export const sampleEvent = (name) => JSON.parse(readFileSync(join(ROOT, 'events', `${name}.json`), 'utf8'));

export const queued = (message) => ({ Records: [{ body: JSON.stringify(message) }] });

/** S3's notification of a new object, with its key form-encoded. */
export function uploaded(key, sequencer = '01') {
  const object = { key: encodeURIComponent(key).replaceAll('%2F', '/').replaceAll('%20', '+'), sequencer };
  return queued({ Records: [{ eventTime: new Date(1_800_000_000_000).toISOString(), s3: { object } }] });
}

/** What Transfer Family puts on the event bus when an upload or a rename has ended. */
export const sftpEvent = (status, paths) => ({
  id: '7bf73129-1428-4cd3-a780-95db273d1602',
  source: 'aws.transfer',
  time: '2020-01-15T09:30:00Z',
  detail: { 'status-code': status, protocol: 'SFTP', ...paths },
});
