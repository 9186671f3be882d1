import { SFNClient } from '@aws-sdk/client-sfn';
import middy from '@middy/core';
import type { SQSEvent } from 'aws-lambda';
import { startExecution } from '../shared/app/aws/start-execution.ts';
import { requestsFor, type Skipped } from '../shared/app/steps/start.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { openObjects } from '../shared/store/backends/open-objects.ts';
import type { MetricName } from './lib/catalogue.ts';
import { logger, measure, observe } from './lib/observe.ts';
import { fromSetting, setting } from './lib/settings.ts';

const openDrops = fromSetting('drops', openObjects);
const client = new SFNClient({ maxAttempts: 6 });

const SKIPPED_METRICS: Partial<Record<Skipped, MetricName>> = {
  missing: 'DropsVanished',
  misplaced: 'DropsMisplaced',
  incomplete: 'DropsIncomplete',
};

/** A key can name a teacher, so the log has the message's id in its place. */
function reportSkipped(reason: Skipped, messageId: string): void {
  const metric = SKIPPED_METRICS[reason];
  logger[metric ? 'warn' : 'info']('No run started', { reason, messageId });
  if (metric) measure(metric, 1);
}

async function startRun(request: RunRequest): Promise<void> {
  if (!(await startExecution(client, setting('stateMachine'), request))) return;
  logger.info('Run started', { programme: request.programme, run: request.run });
  measure('DropsReceived', request.drops.length);
}

async function start({ Records }: SQSEvent): Promise<void> {
  for (const { body, messageId } of Records) {
    for (const request of await requestsFor(await openDrops(), JSON.parse(body))) {
      if (typeof request === 'string') reportSkipped(request, messageId);
      else await startRun(request);
    }
  }
}

export const handler = middy(start).use(observe('start'));
