import { type SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import type { RunRequest } from '../../domain/run/run.ts';

/** The execution is named after the run, so asking again starts nothing. Says whether Step Functions took it. */
export async function startExecution(client: SFNClient, stateMachineArn: string, request: RunRequest) {
  try {
    await client.send(
      new StartExecutionCommand({ stateMachineArn, name: request.run, input: JSON.stringify(request) }),
    );
    return true;
  } catch (error) {
    if ((error as Error).name === 'ExecutionAlreadyExists') return false;
    throw error;
  }
}
