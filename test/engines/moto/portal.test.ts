/** The portal's bundle, on API Gateway's events, against the stack on moto. */
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import sample from '../../../events/portal.json' with { type: 'json' };
import { openObjects } from '../../../shared/store/backends/open-objects.ts';
import { runKeys } from '../../../shared/store/keys.ts';
import { decide, signIn, upload } from '../../portal/support/actions.ts';
import { CLIENT, startProvider } from '../../portal/support/provider.ts';
import { semester, TERM } from '../../portal/support/semester.ts';
import { emailOf, idOf, OFFICE, STAFF, sectionOf, survey, TEACHER } from '../../portal/support/university.ts';
import { Visitor } from '../../portal/support/visitor.ts';
import { lambdaProcess } from '../../support/lambda-process.ts';
import { grantsOfHandler, like } from '../../support/template.ts';
import { recordCalls } from './portal-calls.ts';
import { startStack } from './stack.ts';

const DOMAIN = sample.requestContext.domainName;
const ORIGIN = `https://${DOMAIN}`;
const SECRET = 'arn:aws:secretsmanager:us-east-1:123456789012:secret:lectern-AbCdEf';
const PORTAL = {
  ...STAFF,
  issuer: 'https://login.example.edu',
  clientId: CLIENT.clientId,
  clientSecretArn: SECRET,
  domain: { name: DOMAIN, certificateArn: 'arn:aws:acm:us-east-1:123456789012:certificate/example' },
};
/** What Lambda takes and gives. */
const PAYLOAD_LIMIT = 6 * 2 ** 20;

let [deployed, provider, recorder, lambda, variables] = [];

beforeAll(async () => {
  [deployed, provider] = await Promise.all([startStack({ portal: PORTAL }), startProvider()]);
  provider.register(ORIGIN);
  recorder = await recordCalls(process.env.AWS_ENDPOINT_URL);
  const { ARN } = await new SecretsManagerClient().send(
    new CreateSecretCommand({ Name: 'lectern', SecretString: CLIENT.secret }),
  );
  const { Environment, MemorySize, Timeout } = deployed.functions.find(({ Handler }) => Handler === 'portal.handler');
  variables = Environment.Variables;
  // The provider's port and the secret's ARN are not known when the stack is synthesized.
  const settings = { ...JSON.parse(variables.LECTERN_PORTAL), issuer: provider.issuer, clientSecret: ARN };
  const environment = { ...variables, LECTERN_PORTAL: JSON.stringify(settings), AWS_ENDPOINT_URL: recorder.endpoint };
  lambda = lambdaProcess('portal', { environment, memoryMb: MemorySize, seconds: Timeout });
});

afterAll(async () => {
  for (const started of [lambda, recorder, provider, deployed]) await started?.stop();
});

/** Does API Gateway's work for the portal's address. The provider and moto are on 127.0.0.1. */
async function send(request) {
  const url = new URL(request.url);
  if (url.hostname === '127.0.0.1') return fetch(request, { redirect: 'manual' });
  expect(url.origin).toBe(ORIGIN);
  const { cookie, ...headers } = Object.fromEntries(request.headers);
  const event = {
    ...sample,
    rawPath: url.pathname,
    rawQueryString: url.search.slice(1),
    cookies: cookie ? cookie.split('; ') : undefined,
    headers: { ...sample.headers, ...headers },
    requestContext: { ...sample.requestContext, http: { method: request.method, path: url.pathname } },
    body: Buffer.from(await request.arrayBuffer()).toString('base64'),
    isBase64Encoded: true,
  };
  const { failed, body: result } = await lambda.invoke(event);
  expect(failed, result?.errorMessage).toBeFalsy();
  expect(JSON.stringify(result).length).toBeLessThan(PAYLOAD_LIMIT);
  const cookies = (result.cookies ?? []).map((line) => ['set-cookie', line]);
  const body = Buffer.from(result.body, result.isBase64Encoded ? 'base64' : 'utf8');
  return new Response(body, { status: result.statusCode, headers: [...Object.entries(result.headers), ...cookies] });
}

const as = (email) => signIn(new Visitor(ORIGIN, send), email);

describe('a semester on Lambda', () => {
  it.each(semester(as))('%s', (_, step) => step());
});

describe('the portal on Lambda', () => {
  let office;
  beforeAll(async () => {
    office = await as(OFFICE);
  });

  it('has a cookie for its own host alone, and lets forms post only there and to the bucket', async () => {
    expect([...office.cookies.get(ORIGIN).keys()]).toEqual(['__Host-lectern-session']);
    const { headers } = await office.open('/p/default/upload');
    expect(headers.get('content-security-policy').split('; ').at(-1)).toBe(`form-action 'self' ${recorder.endpoint}`);
    expect(headers.get('strict-transport-security')).toMatch(/^max-age=/);
  });

  it('gives a workbook back whole', async () => {
    const { bytes } = await office.open(`/p/default/export?what=scores&format=xlsx&term=${TERM}`);
    const { read, utils } = await import('@e965/xlsx');
    expect(utils.sheet_to_json(Object.values(read(bytes).Sheets)[0])).toHaveLength(15);
  });

  it('sends a download that is too large for a response through S3', async () => {
    await office.open(`/p/default/term?term=${TERM}`);
    const [, run] = /report\?run=([\w-]+)/.exec(office.markup);
    const large = `<!doctype html>${'x'.repeat(PAYLOAD_LIMIT)}`;
    await (await openObjects(variables.LECTERN_ARTIFACTS)).put(runKeys({ programme: 'default', run }).report, large);
    await office.follow('Report');
    expect([new URL(office.url).origin, office.markup === large]).toEqual([recorder.endpoint, true]);
  });

  it('refuses an empty reply, and removes one once for a double click', async () => {
    const teacher = await as(emailOf(TEACHER));
    await teacher.follow(`Change my reply (${sectionOf(TEACHER)}, ${TERM})`);
    await teacher.fill('Your reply', ' ');
    expect(await (await teacher.press('Save the reply')).text()).toContain('Write your reply first');
    const removal = teacher.submission('Remove my reply');
    for (const _ of [1, 2])
      expect(await (await teacher.open(...removal)).text()).toContain('Your reply has been removed');
    expect((await (await office.open('/p/default/access')).text()).match(/removed a reply/g)).toHaveLength(1);
  });

  it('reopens, changes the settings and rolls back', async () => {
    await decide(office, TERM, 'Reopen the term', 'A late file');
    await upload(office, { 'settings.yaml': 'bands: papers', 'survey.csv': survey('late') }, TERM);
    expect(await office.text()).toContain('Files scored');
    expect(await (await office.open(`/p/default/explain?teacher=${idOf(2)}`)).text()).toContain('A typical evaluation');
    await decide(office, TERM, 'Undo the last change', 'The wrong file', 'Roll back');
    expect(await office.text()).toContain('The change has been undone');
  });

  it('refuses an upload that was not read beforehand in its run, with a receipt', async () => {
    await upload(office, { 'large.csv': Buffer.alloc(26 * 2 ** 20) }, TERM);
    expect(await office.text()).toMatch(/Upload refused.*large\.csv/);
  });
});

describe('its role', () => {
  /** A grant for each prefix of each statement, so that one that is never used shows. */
  function grants() {
    const ownData = grantsOfHandler(deployed.stack, 'portal').filter(
      ({ action }) => !/^(logs|xray):|^s3:ListBucket$/.test(action),
    );
    return ownData.flatMap(({ action, resource, Condition = {} }) => {
      const prefixes = Object.values(Condition).flatMap((condition) => Object.values(condition).flat());
      return (prefixes.length > 0 ? prefixes : ['*']).map((prefix) => ({ action, resource, prefix }));
    });
  }

  function allows({ action, resource, prefix }, call) {
    const bucket =
      variables.LECTERN_DROPS === `s3://${call.bucket}` ? '<LecternStorageDrops>' : '<LecternStorageArtifacts>';
    const isItsResource = !call.bucket || like(resource, call.key === undefined ? bucket : `${bucket}/${call.key}`);
    return action === call.action && isItsResource && call.keys.every((key) => like(prefix, key));
  }

  it('allows every call that it made', () => {
    const granted = grants();
    expect(recorder.calls.filter((call) => !granted.some((grant) => allows(grant, call)))).toEqual([]);
  });

  it('allows nothing that it did without', () => {
    expect(grants().filter((grant) => !recorder.calls.some((call) => allows(grant, call)))).toEqual([]);
    expect(grants().find(({ action }) => action.startsWith('secretsmanager:')).resource).toBe(SECRET);
  });
});
