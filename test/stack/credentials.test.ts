import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it } from 'vitest';
import { ADDRESSES_OUTPUT } from '../../shared/store/addresses.ts';
import { workspace } from '../support/cli.ts';

const addresses = JSON.stringify({
  drops: 's3://d',
  artifacts: 's3://a',
  table: 't',
  stateMachine: 'm',
  eventBus: 'b',
});
const ANSWERS = {
  AssumeRole: `<Credentials><AccessKeyId>ASSUMED</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
    <SessionToken>t</SessionToken><Expiration>2099-01-01T00:00:00Z</Expiration></Credentials>`,
  DescribeStacks: `<Stacks><member><Outputs><member><Description>${ADDRESSES_OUTPUT}</Description>
    <OutputValue>${addresses}</OutputValue></member></Outputs></member></Stacks>`,
};

/** Stands in for STS, CloudFormation and an empty DynamoDB table. */
const requests = [];
const server = createServer(async (request, response) => {
  const form = new URLSearchParams(await text(request));
  const action = form.get('Action');
  requests.push([
    action ?? 'DynamoDB',
    /Credential=(\w+)/.exec(request.headers.authorization)[1],
    form.get('TokenCode'),
  ]);
  response.end(
    action ? `<${action}Response><${action}Result>${ANSWERS[action]}</${action}Result></${action}Response>` : '{}',
  );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close());

describe('--stack, with a profile that has an mfa_serial,', () => {
  const user = workspace({
    AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
    AWS_CONFIG_FILE: 'config',
    AWS_PROFILE: 'office',
    AWS_ACCESS_KEY_ID: undefined,
    AWS_SECRET_ACCESS_KEY: undefined,
  });
  user.write(
    'config',
    `[profile own]\naws_access_key_id = OWN\naws_secret_access_key = s
[profile office]\nsource_profile = own\nrole_arn = arn:aws:iam::123456789012:role/office\nmfa_serial = token-1\n`,
  );
  const status = (input) => {
    const { child, ended } = user.start('status', '--stack', 'Lectern');
    child.stdin.end(input);
    return ended;
  };

  it('asks for one code, and calls every service in the assumed role', async () => {
    const { stderr } = await status('123 456\n');
    expect(stderr).toMatch(/^MFA code for token-1: Nothing has run here yet/);
    expect(requests).toEqual([
      ['AssumeRole', 'OWN', '123456'],
      ['DescribeStacks', 'ASSUMED', null],
      ['DynamoDB', 'ASSUMED', null],
    ]);
  });

  it('says what it needs when it gets no code', async () => {
    expect(await status('')).toMatchObject({ status: 2, stderr: expect.stringContaining('needs an MFA code') });
  });
});
