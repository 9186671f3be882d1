import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { defaultProvider } from '@aws-sdk/credential-provider-node';
import { openDeployed } from '../shared/app/aws/deployment.ts';
import type { Deployment } from '../shared/app/operations/deployment.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import { ADDRESSES_OUTPUT, type Addresses } from '../shared/store/addresses.ts';
import type { ClientConfig } from '../shared/store/backends/client-config.ts';

export async function addressesOf(stack: string, config: ClientConfig = {}): Promise<Addresses> {
  const answer = await new CloudFormationClient(config)
    .send(new DescribeStacksCommand({ StackName: stack }))
    .catch((error) => {
      throw error.name === 'ValidationError' ? new Rejection(`There is no stack "${stack}" in this region.`) : error;
    });
  const output = answer.Stacks?.[0]?.Outputs?.find(({ Description }) => Description === ADDRESSES_OUTPUT);
  if (!output?.OutputValue) throw new Rejection(`The stack "${stack}" holds no Lectern.`);
  return JSON.parse(output.OutputValue);
}

/** Asked when the AWS profile has an `mfa_serial`. */
async function askForMfaCode(device: string): Promise<string> {
  process.stderr.write(`MFA code for ${device}: `);
  const input = createInterface({ input: process.stdin });
  const [line = ''] = process.stdin.readableEnded
    ? []
    : await Promise.race([once(input, 'line'), once(input, 'close')]);
  input.close();
  const code = line.replace(/\s/g, '');
  if (!/^\d{6}$/.test(code)) throw new Rejection('The AWS profile needs an MFA code of six digits on standard input.');
  return code;
}

/** A deployed stack, reached with the caller's usual AWS credentials and region. */
export async function openStack(stack: string): Promise<Deployment> {
  // An MFA code works only once, so all the clients share one provider, which remembers its credentials.
  const config = { credentials: defaultProvider({ mfaCodeProvider: askForMfaCode }) };
  return {
    ...(await openDeployed(await addressesOf(stack, config), config)),
    caller: async () => (await new STSClient(config).send(new GetCallerIdentityCommand())).Arn ?? 'unknown',
  };
}
