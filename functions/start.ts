import { SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import middy from '@middy/core';
import type { SQSEvent } from 'aws-lambda';
import { requestsFor } from '../shared/app/steps/start.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { openObjects } from '../shared/store/backends/open-objects.ts';
import { logger, measure, observe } from './lib/observe.ts';
import { fromSetting, setting } from './lib/settings.ts';

const openDrops = fromSetting('drops', openObjects);
const client = new SFNClient({ maxAttempts: 6 });

/** The execution is named after the run, so a repeated message starts nothing. */
async function startOnce(request: RunRequest): Promise<void> {
  const execution = { stateMachineArn: setting('stateMachine'), name: request.run, input: JSON.stringify(request) };
  try {
    await client.send(new StartExecutionCommand(execution));
    logger.info('Run started', { programme: request.programme, run: request.run });
    measure('DropsReceived', request.drops.length);
  } catch (error) {
    if ((error as Error).name !== 'ExecutionAlreadyExists') throw error;
  }
}

async function start({ Records }: SQSEvent): Promise<void> {
  for (const { body } of Records) {
    const { requests, misplaced } = await requestsFor(await openDrops(), JSON.parse(body));
    if (misplaced > 0) measure('DropsMisplaced', misplaced);
    for (const request of requests) await startOnce(request);
  }
}

export const handler = middy(start).use(observe('start'));
