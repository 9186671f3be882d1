import { describe, expect, it } from 'vitest';
import { synthesize } from '../support/template.ts';

const PORTAL = {
  issuer: 'https://login.example.edu',
  clientId: 'lectern',
  clientSecretArn: 'arn:aws:secretsmanager:us-east-1:123456789012:secret:lectern-AbCdEf',
  office: ['office@example.edu'],
};

const publicTypes = ({ template }) =>
  Object.values(template.toJSON().Resources)
    .map(({ Type }) => Type)
    .filter((type) => /ApiGateway|Lambda::Url|CloudFront|LoadBalanc|Transfer/.test(type));

describe('the stack', () => {
  it('has no public endpoint without a portal', () => {
    expect(publicTypes(synthesize())).toEqual([]);
  });

  it('has one with a portal, which is throttled and logs nothing about who saw what', () => {
    const stack = synthesize({ portal: PORTAL });
    expect(publicTypes(stack).filter((type) => type.endsWith('::Api'))).toHaveLength(1);
    const [{ AccessLogSettings, DefaultRouteSettings, StageName }] = stack.all('AWS::ApiGatewayV2::Stage');
    expect([StageName, DefaultRouteSettings.ThrottlingRateLimit]).toEqual(['$default', 50]);
    expect(AccessLogSettings.Format).not.toMatch(/path|identity|query/i);
  });

  it.each([
    [{ issuer: 'http://login.example.edu' }, 'https://'],
    [{ clientSecretArn: 'the secret itself' }, 'whole ARN'],
    [{ office: [] }, 'must name someone'],
    [{ registrars: [{ email: 'records', programme: 'default' }] }, 'no email address'],
  ])('refuses a portal with %j', (change, message) => {
    expect(() => synthesize({ portal: { ...PORTAL, ...change } })).toThrow(message);
  });
});
