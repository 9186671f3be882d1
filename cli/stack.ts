import { setTimeout as sleep } from 'node:timers/promises';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import {
  DescribeExecutionCommand,
  GetExecutionHistoryCommand,
  SFNClient,
  StartExecutionCommand,
} from '@aws-sdk/client-sfn';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { announce } from '../shared/app/operations/announce.ts';
import type { Deployment, OnStep } from '../shared/app/operations/deployment.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import type { RunRequest } from '../shared/domain/run/run.ts';
import { STEPS } from '../shared/domain/run/steps.ts';
import { ADDRESSES_OUTPUT, type Addresses } from '../shared/store/addresses.ts';
import { Artifacts } from '../shared/store/artifacts.ts';
import { openObjects } from '../shared/store/backends/open-objects.ts';
import { openTable } from '../shared/store/backends/open-table.ts';

const POLL_MS = 1000;

export async function addressesOf(stack: string): Promise<Addresses> {
  const answer = await new CloudFormationClient()
    .send(new DescribeStacksCommand({ StackName: stack }))
    .catch((error) => {
      throw error.name === 'ValidationError' ? new Rejection(`There is no stack "${stack}" in this region.`) : error;
    });
  const output = answer.Stacks?.[0]?.Outputs?.find(({ Description }) => Description === ADDRESSES_OUTPUT);
  if (!output?.OutputValue) throw new Rejection(`The stack "${stack}" holds no Lectern.`);
  return JSON.parse(output.OutputValue);
}

async function follow(stateMachineArn: string, request: RunRequest, onStep: OnStep): Promise<void> {
  const client = new SFNClient({ maxAttempts: 8 });
  const execution = { stateMachineArn, name: request.run, input: JSON.stringify(request) };
  const { executionArn } = await client.send(new StartExecutionCommand(execution));
  while ((await client.send(new DescribeExecutionCommand({ executionArn }))).status === 'RUNNING') {
    const latest = { executionArn, reverseOrder: true, maxResults: 20, includeExecutionData: false };
    const { events = [] } = await client.send(new GetExecutionHistoryCommand(latest));
    const [step] = events.flatMap((event) => STEPS.filter((name) => name === event.stateEnteredEventDetails?.name));
    if (step) onStep(step);
    await sleep(POLL_MS);
  }
}

/** A deployed stack, reached with the caller's usual AWS credentials and region. */
export async function openStack(stack: string): Promise<Deployment> {
  const addresses = await addressesOf(stack);
  return {
    drops: await openObjects(addresses.drops),
    artifacts: new Artifacts(await openObjects(addresses.artifacts)),
    openTable: () => openTable(addresses.table),
    execute: (request, onStep) => follow(addresses.stateMachine, request, onStep),
    caller: async () => (await new STSClient().send(new GetCallerIdentityCommand())).Arn ?? 'unknown',
    announce: (publication) => announce(addresses.eventBus, publication),
    scrubOnClose() {},
    async close() {},
  };
}
