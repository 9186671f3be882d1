import { setTimeout as sleep } from 'node:timers/promises';
import { DescribeExecutionCommand, GetExecutionHistoryCommand, SFNClient } from '@aws-sdk/client-sfn';
import { STEPS } from '../../domain/run/steps.ts';
import type { Addresses } from '../../store/addresses.ts';
import { Artifacts } from '../../store/artifacts.ts';
import type { ClientConfig } from '../../store/backends/client-config.ts';
import { openObjects } from '../../store/backends/open-objects.ts';
import { openTable } from '../../store/backends/open-table.ts';
import { announce } from '../operations/announce.ts';
import type { Deployment, OnStep } from '../operations/deployment.ts';
import { startExecution } from './start-execution.ts';

const POLL_MS = 1000;

async function follow(client: SFNClient, executionArn: string, onStep: OnStep): Promise<void> {
  while ((await client.send(new DescribeExecutionCommand({ executionArn }))).status === 'RUNNING') {
    const latest = { executionArn, reverseOrder: true, maxResults: 20, includeExecutionData: false };
    const { events = [] } = await client.send(new GetExecutionHistoryCommand(latest));
    const [step] = events.flatMap((event) => STEPS.filter((name) => name === event.stateEnteredEventDetails?.name));
    if (step) onStep(step);
    await sleep(POLL_MS);
  }
}

/** A deployed stack, for the command line and for the portal's function, which each know who is calling. */
export async function openDeployed(
  addresses: Addresses,
  config: ClientConfig = {},
): Promise<Omit<Deployment, 'caller'>> {
  const client = new SFNClient({ maxAttempts: 8, ...config });
  const { stateMachine } = addresses;
  return {
    drops: await openObjects(addresses.drops, config),
    artifacts: new Artifacts(await openObjects(addresses.artifacts, config)),
    openTable: () => openTable(addresses.table, config),
    async start(request) {
      await startExecution(client, stateMachine, request);
    },
    async execute(request, onStep) {
      await startExecution(client, stateMachine, request);
      await follow(client, `${stateMachine.replace(':stateMachine:', ':execution:')}:${request.run}`, onStep);
    },
    announce: (publication) => announce(addresses.eventBus, publication, config),
    scrubOnClose() {},
    async close() {},
  };
}
