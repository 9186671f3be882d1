/** Puts the handlers through every kind of run, and checks what they did against the synthesized template. */
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { SFNClient } from '@aws-sdk/client-sfn';
import { buildApp } from 'fauxqs';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { HANDLERS, METRIC_NAMESPACE } from '../../functions/lib/catalogue.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { runKeys } from '../../shared/store/keys.ts';
import { queued, sftpEvent, uploaded } from '../support/events.ts';
import { callHandler, logLines, pipeline } from '../support/pipeline.ts';
import { flat, grantsOfHandler, like, synthesize } from '../support/template.ts';
import { spoiledFile, termFile } from '../support/term-file.ts';

const stack = synthesize();
const s3 = buildApp({ logger: false });
const FILE_NAME = 'private-name.csv';
/** The logical id of what each bucket, and each other service, stands for. */
const RESOURCES = {
  drops: '<LecternStorageDrops>',
  artifacts: '<LecternStorageArtifacts>',
  dynamodb: '<LecternStorageTable>',
  states: '<LecternWorkflowStateMachine>',
  events: 'arn:<AWS::Partition>:events:<AWS::Region>:<AWS::AccountId>:event-bus/default',
};

const calls = [];
const announced = [];
let logs;
let current;

/** The permission that IAM would look for. */
function permissionFor(service, { constructor: type, input }) {
  const operation = type.name.replace('Command', '');
  if (service === 's3') {
    const action = input.VersionId ? 'GetObjectVersion' : operation.replace('HeadObject', 'GetObject');
    return { action: `s3:${action}`, resource: `${RESOURCES[input.Bucket]}/${input.Key}`, keys: [] };
  }
  const batch = Object.values(input.RequestItems ?? {}).flat();
  const items = [input.Key, input.Item, ...batch.map(({ PutRequest }) => PutRequest.Item)];
  const keys = [...items.map((item) => item?.pk), input.ExpressionAttributeValues?.[':pk']].flatMap(
    (key) => key?.S ?? [],
  );
  return { action: `${service}:${operation}`, resource: RESOURCES[service], keys };
}

function record(service, client, answer = client.prototype.send) {
  vi.spyOn(client.prototype, 'send').mockImplementation(async function (command) {
    if (current) calls.push({ handler: current, ...permissionFor(service, command) });
    return answer.call(this, command);
  });
}

async function invoke(name, event) {
  current = name;
  return callHandler(name, event).finally(() => {
    current = undefined;
  });
}

async function everyKindOfRun() {
  const lectern = await pipeline({ buckets: { drops: 's3://drops', artifacts: 's3://artifacts' } });
  let turn = Promise.resolve();
  const inTurn = (name, event) => {
    const call = turn.then(() => invoke(name, event));
    turn = call.catch(() => {});
    return call;
  };
  const run = (request, through = inTurn) => lectern.run(request, { invoke: through });
  const drop = (term, content) => lectern.put(term, content, FILE_NAME);
  const close = (term) => run(lectern.request({ close: { term, by: 'tester' } }));
  const failAt = (step) => (name, event) =>
    name === step ? inTurn('report', { ...event, run: 'none' }) : inTurn(name, event);

  const first = { ...(await drop('T1', termFile())), configured: true };
  await lectern.store.artifacts.write(runKeys(first).config, DEFAULT_PROGRAMME);
  await invoke('start', uploaded(first.drops[0]));
  await lectern.store.drops.put('incoming/stray.csv', 'x');
  await invoke('start', uploaded('incoming/stray.csv'));
  await invoke('start', uploaded('incoming/gone/T1/x.csv'));
  await invoke('start', queued(sftpEvent('FAILED', { 'file-path': `/drops/incoming/p/T1/${FILE_NAME}` })));
  await run(first);
  await close('T1');
  await close('T1');
  await close('T9');
  await run(await drop('T2', spoiledFile()));
  await run(await drop('T2', termFile({ seed: 2, shift: -1, rated: false })));
  await run(await drop('T2', termFile({ seed: 2 })), failAt('score'));
  await run(await drop('T0', termFile({ signal: 0 })));
  await invoke('backlog', {});
  return lectern;
}

let lectern;
beforeAll(async () => {
  Object.assign(process.env, {
    AWS_ENDPOINT_URL_S3: await s3.listen({ host: '127.0.0.1', port: 0 }),
    LECTERN_STATE_MACHINE: 'machine',
    LECTERN_EVENT_BUS: 'default',
  });
  for (const Bucket of ['drops', 'artifacts'])
    await new S3Client({ forcePathStyle: true }).send(new CreateBucketCommand({ Bucket }));
  record('s3', S3Client);
  record('dynamodb', DynamoDBClient);
  record('states', SFNClient, () => ({}));
  record('events', EventBridgeClient, ({ input }) => ({ sent: announced.push(...input.Entries) }));
  lectern = await everyKindOfRun();
  logs = [...logLines];
});
afterAll(() => s3.close());

function allows({ action, resource, Condition }, call) {
  const prefixes = Condition?.['ForAllValues:StringLike']['dynamodb:LeadingKeys'] ?? [];
  const coversKeys = call.keys.every((key) => prefixes.some((prefix) => like(prefix, key)));
  return action === call.action && like(resource, call.resource) && coversKeys;
}

describe.each(HANDLERS)('the role of %s', (handler) => {
  const grants = grantsOfHandler(stack, handler);
  const made = () => calls.filter((call) => call.handler === handler);

  it('allows every call that it makes', () => {
    expect(made().length).toBeGreaterThan(0);
    expect(made().filter((call) => !grants.some((grant) => allows(grant, call)))).toEqual([]);
  });

  it('allows no reading or writing of data that it does without', () => {
    const onData = grants.filter(({ action }) => /^(s3|dynamodb|states):/.test(action) && action !== 's3:ListBucket');
    expect(onData.filter((grant) => !made().some((call) => allows(grant, call)))).toEqual([]);
  });
});

describe('the metrics', () => {
  const emitted = () =>
    logs.flatMap((line) =>
      (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions, Metrics }) =>
        Metrics.flatMap(({ Name }) =>
          Dimensions.map((names) =>
            [Namespace, Name, ...names.toSorted().flatMap((name) => [name, line[name]])].join(),
          ),
        ),
      ),
    );
  const { widgets } = JSON.parse(flat(stack.all('AWS::CloudWatch::Dashboard')[0].DashboardBody));
  const graphed = widgets
    .flatMap(({ properties }) => properties.metrics ?? [])
    .map((row) => row.filter((cell) => typeof cell === 'string'));
  const alarmed = stack
    .all('AWS::CloudWatch::Alarm')
    .map(({ Namespace, MetricName, Dimensions }) => [
      ...[Namespace, MetricName],
      ...Dimensions.flatMap(({ Name, Value }) => [Name, Value]),
    ]);
  const own = [...graphed, ...alarmed].filter(([namespace]) => namespace === METRIC_NAMESPACE).map((row) => row.join());

  it('on the dashboard and in the alarms are all emitted, with the same dimensions', () => {
    expect(own.length).toBeGreaterThan(25);
    expect(emitted()).toEqual(expect.arrayContaining(own));
  });

  it("that are not Lectern's own are those that AWS documents", () => {
    const others = [...graphed, ...alarmed].filter(([namespace]) => namespace !== METRIC_NAMESPACE);
    expect(new Set(others.map((row) => row.slice(0, 3).join(' ')))).toEqual(
      new Set([
        'AWS/SQS ApproximateNumberOfMessagesVisible QueueName',
        'AWS/States ExecutionsStarted StateMachineArn',
        'AWS/Lambda Errors FunctionName',
      ]),
    );
  });

  it('count each run once, by how it ended', async () => {
    const total = (name) => logs.reduce((sum, line) => sum + (line._aws ? (line[name] ?? 0) : 0), 0);
    expect(['RunsRejected', 'RunsFailed', 'RunsHeld', 'RunsSuperseded', 'MissingDrops'].map(total)).toEqual([
      2, 1, 1, 1, 1,
    ]);
  });
});

describe('the logs', () => {
  it("carry the run's id on every line of a step", () => {
    const lines = logs.filter(({ level, step }) => level && step !== 'start');
    expect(lines.length).toBeGreaterThan(50);
    expect(lines.filter(({ run }) => !run)).toEqual([]);
  });

  it('say when an event names an object that is gone', () => {
    expect(logs).toContainEqual(
      expect.objectContaining({ level: 'WARN', message: 'No run started', reason: 'missing' }),
    );
  });

  it("hold no teacher's id, file name, cell or score", async () => {
    const text = JSON.stringify(logs);
    expect(text).not.toMatch(/Q\d{3}ZX|private-name|splendid/);
    const numbers = new Set(text.match(/\d+\.\d+/g));
    expect((await lectern.scores()).filter(({ score }) => numbers.has(String(score)))).toEqual([]);
  });
});

it('each published run is announced, by its id and terms alone', async () => {
  const published = (await lectern.runs()).filter(({ status }) => status === 'published');
  const details = published.map(({ programme, run, terms }) => JSON.stringify({ programme, run, terms }));
  expect([...new Set(announced.map(({ Detail }) => Detail))]).toEqual(details);
  expect(announced[0]).toMatchObject({ Source: 'lectern', DetailType: 'Scores Published' });
});
