import type { S3Event, S3EventRecord } from 'aws-lambda';
import { type RunRequest, runId } from '../../domain/run/run.ts';
import { isIgnoredName } from '../../intake/files/ignored.ts';
import { INCOMING, parseDropKey, receiptKey } from '../../store/keys.ts';
import type { Objects } from '../../store/objects.ts';

/** What the calendar's schedules send. */
export interface CloseMessage {
  close: { programme: string; term: string; at: string };
}

/** S3's test message has neither field. */
export type QueueMessage = Partial<S3Event & CloseMessage>;

const MISPLACED = `Rejected: the file must lie in ${INCOMING}<programme>/<term>/, where the programme's name has only letters, digits, - and _.\n`;

async function requestForDrop(
  drops: Objects,
  { s3, eventTime }: S3EventRecord,
): Promise<RunRequest | 'misplaced' | null> {
  const key = decodeURIComponent(s3.object.key.replaceAll('+', ' '));
  if (isIgnoredName(key)) return null;
  const object = await drops.head(key);
  if (!object || object.handled) return null;
  const place = parseDropKey(key);
  if (!place) {
    await drops.put(receiptKey(key), MISPLACED);
    return 'misplaced';
  }
  const event = JSON.stringify([key, s3.object.versionId, s3.object.sequencer]);
  return { programme: place.programme, run: runId(new Date(eventTime), event), drops: [key] };
}

/** The runs that a message asks for. A repeated message asks for the same ones. */
export async function requestsFor(drops: Objects, { close, Records = [] }: QueueMessage) {
  if (close) {
    const { programme, term, at } = close;
    const run = runId(new Date(at), JSON.stringify([programme, term]));
    return { requests: [{ programme, run, drops: [], close: { term, by: 'schedule' } }], misplaced: 0 };
  }
  const answers = await Promise.all(Records.map((record) => requestForDrop(drops, record)));
  return {
    requests: answers.filter((answer) => answer !== null && answer !== 'misplaced'),
    misplaced: answers.filter((answer) => answer === 'misplaced').length,
  };
}
