import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import type { ClientConfig } from '../../store/backends/client-config.ts';

export interface Publication {
  programme: string;
  /** Null when the terms were withdrawn. */
  run: string | null;
  terms: string[];
}

export async function announce(bus: string, publication: Publication, config: ClientConfig = {}): Promise<void> {
  const entry = {
    EventBusName: bus,
    Source: 'lectern',
    DetailType: 'Scores Published',
    Detail: JSON.stringify(publication),
  };
  const answer = await new EventBridgeClient({ maxAttempts: 6, ...config }).send(
    new PutEventsCommand({ Entries: [entry] }),
  );
  // PutEvents reports a lost entry in a successful answer.
  if (answer.FailedEntryCount) throw new Error(`EventBridge refused the event: ${answer.Entries?.[0]?.ErrorCode}`);
}
