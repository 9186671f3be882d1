/** Turns the messages of the intake queue into requests for runs. */
import type { S3Event, S3EventRecord } from 'aws-lambda';
import { localTime, nameInYear } from '../../domain/calendar.ts';
import { type RunRequest, runId } from '../../domain/run/run.ts';
import { sameTerm } from '../../domain/term.ts';
import { isIgnoredName } from '../../intake/files/ignored.ts';
import { INCOMING, parseDropKey, receiptKey } from '../../store/keys.ts';
import type { Objects } from '../../store/objects.ts';

/** What the calendar's schedules send. */
export interface CloseMessage {
  close: {
    programme: string;
    term: string;
    /** The instant for which the close was scheduled. */
    at: string;
    /** Says where to read the year off `at`, and which terms close on dates of their own instead. */
    yearly?: { timeZone: string; except: string[] };
  };
}

/** What Transfer Family says of an upload or a rename. Paths are /bucket/key. */
interface SftpEvent {
  id: string;
  time: string;
  detail: { 'status-code': 'COMPLETED' | 'FAILED'; 'file-path'?: string; 'renamed-file-path'?: string; bytes?: number };
}

/** S3's test message has none of these fields. */
export type QueueMessage = Partial<S3Event & CloseMessage> | SftpEvent;

/** Why a message starts no run. */
export type Skipped = 'ignored' | 'missing' | 'replaced' | 'misplaced' | 'incomplete';

/** Transfer Family writes as `user.session@server`, cut to 64 characters. */
const SFTP_PRINCIPAL = /@s-[0-9a-f]*$/;

const MISPLACED = `Rejected: the file must lie in ${INCOMING}<programme>/<term>/, where the programme's name has only letters, digits, - and _.\n`;
const INCOMPLETE = 'Rejected: the upload broke off before the end of the file. Nothing was read. Send it again.\n';

/** `event` tells this upload from others under the same key. */
async function requestForDrop(drops: Objects, key: string, upload: { time: string; event: unknown[]; size?: number }) {
  if (isIgnoredName(key)) return 'ignored';
  const object = await drops.head(key);
  if (!object) return 'missing';
  if (object.handled) return 'ignored';
  if ((upload.size ?? object.size) !== object.size) return 'replaced';
  const place = parseDropKey(key);
  if (!place) {
    await drops.put(receiptKey(key), MISPLACED);
    return 'misplaced';
  }
  const run = runId(new Date(upload.time), JSON.stringify([key, ...upload.event]));
  return { programme: place.programme, run, drops: [key] };
}

async function fromBucket(drops: Objects, { s3: { object }, eventTime, userIdentity }: S3EventRecord) {
  // A broken SFTP upload makes an object too, and only the server's own event tells it from a whole one.
  if (SFTP_PRINCIPAL.test(userIdentity?.principalId ?? '')) return 'ignored';
  const key = decodeURIComponent(object.key.replaceAll('+', ' '));
  return requestForDrop(drops, key, { time: eventTime, event: [object.versionId, object.sequencer] });
}

async function fromSftp(drops: Objects, { id, time, detail }: SftpEvent) {
  const renamed = detail['renamed-file-path'];
  const key = (renamed ?? detail['file-path'] ?? '').replace(/^\/[^/]*\//, '');
  if (!key.startsWith(INCOMING)) return 'ignored';
  if (detail['status-code'] === 'COMPLETED') {
    return requestForDrop(drops, key, { time, event: [id], size: renamed ? undefined : detail.bytes });
  }
  if (isIgnoredName(key)) return 'ignored';
  // Clients try again by themselves, and the receipt of that later upload must stand.
  const object = await drops.head(key);
  if (object && object.size !== (detail.bytes ?? object.size) && object.modified >= Date.parse(time)) return 'replaced';
  await drops.put(receiptKey(key), INCOMPLETE);
  return 'incomplete';
}

function fromCalendar({ programme, term: name, at, yearly }: CloseMessage['close']): RunRequest | Skipped {
  const time = new Date(at);
  const term = yearly ? nameInYear(name, Number.parseInt(localTime(time, yearly.timeZone), 10)) : name;
  if (yearly?.except.some((other) => sameTerm(other, term))) return 'ignored';
  return { programme, run: runId(time, JSON.stringify([programme, term])), drops: [], close: { term, by: 'schedule' } };
}

/** For each thing that a message reports, its run or why it has none. A repeated message asks for the same runs. */
export async function requestsFor(drops: Objects, message: QueueMessage): Promise<(RunRequest | Skipped)[]> {
  if ('detail' in message) return [await fromSftp(drops, message)];
  if (message.close) return [fromCalendar(message.close)];
  return Promise.all((message.Records ?? []).map((record) => fromBucket(drops, record)));
}
