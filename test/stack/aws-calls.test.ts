/** Puts the handlers through every kind of run, and checks what they did against the synthesized template. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { SFNClient } from '@aws-sdk/client-sfn';
import { buildApp } from 'fauxqs';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { importLevelDb } from '../../cli/local/import-leveldb.ts';
import { program } from '../../cli/program.ts';
import { HANDLERS, METRIC_NAMESPACE } from '../../functions/lib/catalogue.ts';
import { exclude } from '../../shared/app/operations/exclude.ts';
import { DEFAULT_PROGRAMME } from '../../shared/domain/programme/programme.ts';
import { MAX_BYTES } from '../../shared/intake/files/limits.ts';
import { ADDRESSES_OUTPUT } from '../../shared/store/addresses.ts';
import { DynamoDbItems } from '../../shared/store/backends/dynamodb-items.ts';
import { dropKey, runKeys } from '../../shared/store/keys.ts';
import { filesUnder, ROOT, scratchFolder } from '../support/cli.ts';
import { queued, sftpEvent, uploaded } from '../support/events.ts';
import { callHandler, logLines, pipeline } from '../support/pipeline.ts';
import { flat, grantsOf, grantsOfHandler, like, synthesize } from '../support/template.ts';
import { spoiledFile, teacherId, termFile, termRows, toCsv } from '../support/term-file.ts';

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
    if (operation === 'ListObjectVersions')
      return { action: 's3:ListBucketVersions', resource: RESOURCES[input.Bucket], keys: [] };
    const action = operation.replace('HeadObject', 'GetObject') + (input.VersionId ? 'Version' : '');
    return { action: `s3:${action}`, resource: `${RESOURCES[input.Bucket]}/${input.Key}`, keys: [] };
  }
  const batch = Object.values(input.RequestItems ?? {}).flat();
  const items = [
    input.Key,
    input.Item,
    ...batch.map(({ PutRequest, DeleteRequest }) => PutRequest?.Item ?? DeleteRequest.Key),
  ];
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

  const configured = async (request, settings) => {
    const config = { ...DEFAULT_PROGRAMME, name: lectern.programme, columns: { comments: ['remarks'] }, ...settings };
    await lectern.store.artifacts.write(runKeys(request).config, config);
    return { ...request, configured: true };
  };
  const commented = (options) => toCsv(termRows(options).map((row) => ({ ...row, remarks: 'Clear notes.' })));

  const first = await configured(await drop('T1', commented()));
  await invoke('start', uploaded(first.drops[0]));
  await lectern.store.drops.put('incoming/stray.csv', 'x');
  await invoke('start', uploaded('incoming/stray.csv'));
  await invoke('start', uploaded('incoming/gone/T1/x.csv'));
  await invoke('start', queued(sftpEvent('FAILED', { 'file-path': `/drops/incoming/p/T1/${FILE_NAME}` })));
  await run(first);
  await run(await lectern.put('T1', `teacher,name,email\n${teacherId(1)},One,one@example.edu\n`, 'roster.csv'));
  await run(await configured(lectern.request({ term: 'T1' }), { minResponses: 4 }));
  await close('T1');
  await close('T1');
  await close('T9');
  await run(await drop('T1', commented({ seed: 3 })));
  const exclusion = { programme: lectern.programme, by: 'tester', teacher: teacherId(2), term: 'T1', reason: 'Leave' };
  await run(await exclude(lectern.store, exclusion));
  await run(await drop('T2', spoiledFile()));
  await run(await drop('T2', commented({ seed: 2, shift: -1, rated: false })));
  await run(await drop('T2', commented({ seed: 2 })), failAt('score'));
  await close('T2');
  await run(await drop('T0', commented({ signal: 0 })));

  const oversized = await drop('T3', 'x');
  const head = await lectern.store.drops.head(oversized.drops[0]);
  vi.spyOn(lectern.store.drops, 'head').mockResolvedValueOnce({ ...head, size: MAX_BYTES + 1 });
  await run(oversized);

  await copyFormat1(lectern.store, 'default');
  const next = dropKey('default', '2027-Spring', FILE_NAME);
  await lectern.store.drops.put(next, termFile({ teachers: 40, rated: false }));
  await invoke('backlog', {});
  await run(lectern.request({ programme: 'default', drops: [next] }));
  await run(lectern.request({ programme: 'default', close: { term: '2027-Spring', by: 'tester' } }));
  return lectern;
}

/** Gives the stack one programme of the archived state, as if the last release had stored it there. */
async function copyFormat1({ drops, artifacts }, programme) {
  const root = scratchFolder();
  execFileSync('tar', ['-xzf', join(ROOT, 'test/end-to-end/formats/1.tgz'), '-C', root]);
  for (const [folder, objects] of Object.entries({ drops, artifacts: artifacts.objects })) {
    const files = filesUnder(join(root, folder)).filter(({ name }) => name.includes(`/${programme}/`));
    for (const { name, bytes } of files) await objects.put(name, bytes);
  }
  const table = new DynamoDbItems(process.env.LECTERN_TABLE, {});
  await importLevelDb({ root, levelDbMarker: join(root, 'lectern.lock') }, table, () => {});
}

/** The commands that the manual promises an analyst. */
async function everyReadingCommand({ programme }) {
  const out = ['--out', scratchFolder()];
  const commands = [
    ...['scores', 'teachers', 'runs', 'status'].map((name) => [name]),
    ['observe', '--count', '3'],
    ['explain', teacherId(1)],
    ['dossier', teacherId(1), ...out],
    ['reports', '--term', 'T2', '--department', 'Arts', ...out],
  ];
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  current = 'analyst';
  for (const words of commands) {
    await program.parseAsync([...words, '--programme', programme, '--stack', 'Lectern'], { from: 'user' });
  }
  current = undefined;
  stdout.mockRestore();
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
  const addresses = { drops: 's3://drops', artifacts: 's3://artifacts', table: 'lectern', stateMachine: 'machine' };
  const Outputs = [{ Description: ADDRESSES_OUTPUT, OutputValue: JSON.stringify(addresses) }];
  vi.spyOn(CloudFormationClient.prototype, 'send').mockResolvedValue({ Stacks: [{ Outputs }] });
  await everyReadingCommand(lectern);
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

it("an analyst's policy allows every call of the commands that read", () => {
  const policy = stack.all('AWS::IAM::ManagedPolicy').find(({ Description }) => Description === 'Lectern: analyst');
  const made = calls.filter(({ handler }) => handler === 'analyst');
  expect(made.length).toBeGreaterThan(20);
  expect(made.filter((call) => !grantsOf(policy.PolicyDocument).some((grant) => allows(grant, call)))).toEqual([]);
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
      4, 1, 1, 1, 1,
    ]);
  });

  it('count the file that waits for its closed term', () => {
    expect(logs.find((line) => 'FilesWaiting' in line)).toMatchObject({ FilesWaiting: 1, OpenAppeals: 0 });
  });
});

describe('the logs', () => {
  it("carry the run's id on every line of a step", () => {
    const lines = logs.filter(({ level, step }) => level && step !== 'start' && step !== 'backlog');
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
  const own = announced.map(({ Detail }) => Detail).filter((detail) => JSON.parse(detail).programme !== 'default');
  const details = published.map(({ programme, run, terms }) => JSON.stringify({ programme, run, terms }));
  expect([...new Set(own)]).toEqual(details);
  expect(announced[0]).toMatchObject({ Source: 'lectern', DetailType: 'Scores Published' });
});
