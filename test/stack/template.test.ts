import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { describe, expect, it } from 'vitest';
import { HANDLERS } from '../../functions/lib/catalogue.ts';
import { config } from '../../lectern.config.ts';
import { scratchFolder } from '../support/cli.ts';
import { flat, grantsOf, like, synthesize } from '../support/template.ts';

function programmeFile(text) {
  const path = join(scratchFolder(), 'programme.yaml');
  writeFileSync(path, text);
  return path;
}

const teaching = programmeFile(`name: teaching
calendar:
  timeZone: europe/zurich
  terms:
    - { term: 2020-Fall, closes: 2021-01-31T18:00 }
    - { term: 2098 "Fall", closes: 2099-01-31T18:00 }
    - { term: "{year-1}-Fall", closes: 01-15T08:05 }
`);
const FULL = {
  programmes: [teaching, programmeFile('name: research\n')],
  alertEmails: ['office@example.org'],
  sftpUsers: [{ name: 'registrar', programme: 'teaching', publicKey: 'ssh-ed25519 AAAA' }],
  portal: {
    issuer: 'https://login.example.edu',
    clientId: 'lectern',
    clientSecretArn: 'arn:aws:secretsmanager:us-east-1:123456789012:secret:lectern-AbCdEf',
    office: ['office@example.edu'],
  },
};
const plain = synthesize();
const full = synthesize(FULL);
const policy = (name) =>
  grantsOf(
    full.all('AWS::IAM::ManagedPolicy').find(({ Description }) => Description === `Lectern: ${name}`).PolicyDocument,
  );

describe('data', () => {
  it('lies in private, encrypted, versioned buckets that take only TLS', () => {
    for (const bucket of plain.all('AWS::S3::Bucket')) {
      expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
      expect(bucket).toMatchObject({ BucketEncryption: {}, VersioningConfiguration: { Status: 'Enabled' } });
      const { PolicyDocument } = plain.all('AWS::S3::BucketPolicy').find(({ Bucket }) => Bucket.Ref === bucket.id);
      expect(PolicyDocument.Statement).toMatchObject([
        { Effect: 'Deny', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
      ]);
    }
  });

  it('outlives the stack but not a failed first deploy, under logical ids that do not change', () => {
    const stateful = [...plain.all('AWS::S3::Bucket'), ...plain.all('AWS::DynamoDB::Table')];
    expect(stateful.map(({ id, DeletionPolicy }) => `${id} ${DeletionPolicy}`)).toEqual([
      'LecternStorageDropsBBABA3F0 RetainExceptOnCreate',
      'LecternStorageArtifacts98C20F38 RetainExceptOnCreate',
      'LecternStorageTable0FF826D8 RetainExceptOnCreate',
    ]);
    expect(stateful.map(({ UpdateReplacePolicy }) => UpdateReplacePolicy)).toEqual(['Retain', 'Retain', 'Retain']);
    expect(stateful[2].DeletionProtectionEnabled).toBeUndefined();
    expect(stateful[2].ResourcePolicy.PolicyDocument.Statement).toMatchObject([
      { Effect: 'Deny', Action: 'dynamodb:DeleteTable', Principal: { AWS: '*' } },
    ]);
    expect(stateful[2].PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled).toBe(true);
  });

  it('is kept for as long as the configuration says', () => {
    const { all } = synthesize({ dropRetentionDays: 30, logRetention: 14 });
    expect(all('AWS::S3::Bucket')[0].LifecycleConfiguration.Rules.slice(0, 2)).toMatchObject(
      ['incoming/', 'files/'].map((Prefix) => ({ Prefix, ExpirationInDays: 30 })),
    );
    expect(new Set(all('AWS::Logs::LogGroup').map(({ RetentionInDays }) => RetentionInDays))).toEqual(new Set([14]));
  });
});

describe('intake', () => {
  it('goes from new drops alone, through a queue with dead letters, to the start handler', () => {
    const [{ Queue, Filter }] = plain.all('AWS::S3::Bucket')[0].NotificationConfiguration.QueueConfigurations;
    const [mapping] = plain.all('AWS::Lambda::EventSourceMapping');
    expect(Filter.S3Key.Rules).toEqual([{ Name: 'prefix', Value: 'incoming/' }]);
    expect([Queue, mapping.EventSourceArn, mapping.FunctionName].map(flat)).toEqual([
      '<LecternIntakeQueue>',
      '<LecternIntakeQueue>',
      '<LecternIntakestartFunction>',
    ]);
    const { RedrivePolicy } = plain.all('AWS::SQS::Queue').find(({ id }) => id.startsWith('LecternIntakeQueue'));
    expect(flat(RedrivePolicy.deadLetterTargetArn)).toBe('<LecternIntakeDeadLetters>');
  });

  it('has SFTP and a public API only on request', () => {
    expect([plain, full].map(({ all }) => all('AWS::ApiGatewayV2::Api').length)).toEqual([0, 1]);
    expect([plain, full].map(({ all }) => all('AWS::Transfer::Server').length)).toEqual([0, 1]);
  });
});

it('the functions are the handlers alone, on Node 26 and arm64, traced, with no reserved concurrency', () => {
  const functions = plain.all('AWS::Lambda::Function');
  expect(functions.map(({ Handler }) => Handler).sort()).toEqual(HANDLERS.map((name) => `${name}.handler`).sort());
  for (const properties of functions) {
    expect(properties).toMatchObject({
      Runtime: 'nodejs26.x',
      Architectures: ['arm64'],
      TracingConfig: { Mode: 'Active' },
    });
    expect(properties.ReservedConcurrentExecutions).toBeUndefined();
    expect(properties.MemorySize).toBeLessThanOrEqual(3008);
  }
});

it("each future term is closed at its local time in the programme's time zone", () => {
  const [schedule, yearly, ...others] = full.all('AWS::Scheduler::Schedule');
  expect(others).toEqual([]);
  expect(schedule).toMatchObject({
    ScheduleExpression: 'at(2099-01-31T18:00:00)',
    ScheduleExpressionTimezone: 'Europe/Zurich',
  });
  expect(flat(schedule.Target.Arn)).toBe('<LecternIntakeQueue>');
  expect(JSON.parse(schedule.Target.Input)).toEqual({
    close: { programme: 'teaching', term: '2098 "Fall"', at: '<aws.scheduler.scheduled-time>' },
  });
  expect(yearly).toMatchObject({
    ScheduleExpression: 'cron(5 8 15 1 ? *)',
    ScheduleExpressionTimezone: 'Europe/Zurich',
  });
  expect(JSON.parse(yearly.Target.Input).close).toMatchObject({
    term: '{year-1}-Fall',
    yearly: { timeZone: 'Europe/Zurich', except: ['2020-Fall', '2098 "Fall"'] },
  });
});

it('the shipped configuration closes terms every year', () => {
  const schedules = synthesize(config).all('AWS::Scheduler::Schedule');
  expect(schedules.map(({ ScheduleExpression }) => ScheduleExpression.slice(0, 5))).toEqual(Array(3).fill('cron('));
});

it("only the queue's own failures lie among the dead letters, so that they can be redriven", () => {
  const uploads = full.all('AWS::Events::Rule').find(({ EventPattern }) => EventPattern?.source[0] === 'aws.transfer');
  const targets = [...full.all('AWS::Scheduler::Schedule').map(({ Target }) => Target), ...uploads.Targets];
  expect(targets.map(({ Arn, DeadLetterConfig }) => [Arn, DeadLetterConfig.Arn].map(flat).join())).toEqual(
    Array(3).fill('<LecternIntakeQueue>,<LecternIntakeUndelivered>'),
  );
});

it('the logs that AWS services deliver lie under /aws/vendedlogs/', () => {
  const [{ CloudWatchLogsLogGroup }] = full.all('AWS::StepFunctions::StateMachine')[0].LoggingConfiguration
    .Destinations;
  const arns = [CloudWatchLogsLogGroup.LogGroupArn, ...full.all('AWS::Transfer::Server')[0].StructuredLogDestinations];
  const nameOf = (arn) => full.all('AWS::Logs::LogGroup').find(({ id }) => id === arn['Fn::GetAtt'][0]).LogGroupName;
  expect(arns.map(nameOf).join()).toMatch(/^\/aws\/vendedlogs\/states\/Lectern-\w+,\/aws\/vendedlogs\/transfer\//);
});

it('memoryMb caps every function, and raises those that hold a whole term', () => {
  const sizes = (memoryMb) =>
    new Map(
      synthesize({ memoryMb })
        .all('AWS::Lambda::Function')
        .map(({ Handler, MemorySize }) => [Handler.replace('.handler', ''), MemorySize]),
    );
  expect(new Set(sizes(512).values())).toEqual(new Set([512]));
  expect(Object.fromEntries(sizes(10_240))).toMatchObject({ normalize: 10_240, report: 10_240, 'run-trials': 1769 });
});

it("the programme files lie in normalize's own code, and in no layer", () => {
  const app = new App({ outdir: scratchFolder() });
  const { all } = synthesize(FULL, app);
  const { Code, Environment } = all('AWS::Lambda::Function').find(({ Handler }) => Handler === 'normalize.handler');
  const asset = join(app.outdir, `asset.${Code.S3Key.replace('.zip', '')}`);
  const deployed = JSON.parse(readFileSync(join(asset, Environment.Variables.LECTERN_PROGRAMMES), 'utf8'));
  expect(deployed.map(({ name }) => name)).toEqual(['teaching', 'research']);
  expect([existsSync(join(asset, 'normalize.mjs')), all('AWS::Lambda::LayerVersion')]).toEqual([true, []]);
});

it('every alarm notifies the topic, which lets it, and has an entry in the runbook', () => {
  const runbook = readFileSync('docs/runbook.md', 'utf8');
  const alarms = full.all('AWS::CloudWatch::Alarm');
  expect(alarms).toHaveLength(15);
  for (const { AlarmActions, AlarmDescription } of alarms) {
    expect(AlarmActions.map(flat)).toEqual(['<LecternMonitoringAlerts>']);
    expect(runbook).toContain(`\n## ${AlarmDescription.split('#')[1]}\n`);
  }
  const { Statement } = full.all('AWS::SNS::TopicPolicy')[0].PolicyDocument;
  expect(Statement).toContainEqual(
    expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'cloudwatch.amazonaws.com' } }),
  );
  expect(full.all('AWS::SNS::Subscription')).toMatchObject([{ Endpoint: 'office@example.org' }]);
});

describe('policies', () => {
  it("let a registrar write one programme's drops and read its receipts", () => {
    expect(
      policy('registrar-research').map(({ action, resource, Condition }) => [action, resource, Condition]),
    ).toEqual([
      ['s3:PutObject', '<LecternStorageDrops>/incoming/research/*', undefined],
      ['s3:AbortMultipartUpload', '<LecternStorageDrops>/incoming/research/*', undefined],
      ['s3:GetObject', '<LecternStorageDrops>/receipts/research/*', undefined],
      [
        's3:ListBucket',
        '<LecternStorageDrops>',
        { StringLike: { 's3:prefix': ['incoming/research/*', 'receipts/research/*'] } },
      ],
    ]);
  });

  it('let an SFTP user open folders, and upload by way of a .filepart, but read no finished file', () => {
    const own = full.all('AWS::IAM::Policy').find(({ id }) => id.startsWith('LecternSftprole'));
    const may = (action, path) =>
      [...grantsOf(own.PolicyDocument), ...policy('registrar-teaching')].some(
        (grant) => grant.action === `s3:${action}` && like(grant.resource, `<LecternStorageDrops>/incoming/${path}`),
      );
    const upload = ['PutObject', 'GetObject', 'DeleteObject'].map((action) =>
      may(action, 'teaching/T1/a.csv.filepart'),
    );
    const replace = ['DeleteObject', 'PutObject'].map((action) => may(action, 'teaching/T1/a.csv'));
    const folders = ['teaching/', 'teaching/T1/'].map((path) => may('GetObject', path));
    expect([...upload, ...replace, ...folders]).not.toContain(false);
    expect([may('GetObject', 'teaching/T1/a.csv'), may('DeleteObject', 'research/T1/a.csv')]).toEqual([false, false]);
    expect(full.all('AWS::Transfer::Server')[0].S3StorageOptions).toEqual({ DirectoryListingOptimization: 'ENABLED' });
  });

  it('let an operator move a misplaced file', () => {
    const onIncoming = policy('operator').filter(({ resource }) =>
      like(resource, '<LecternStorageDrops>/incoming/a.csv'),
    );
    expect(onIncoming.map(({ action }) => action)).toEqual(
      expect.arrayContaining(['s3:GetObject', 's3:PutObject', 's3:DeleteObject']),
    );
  });

  it('let an analyst read results, and neither write nor see raw drops', () => {
    for (const { action, resource } of policy('analyst')) {
      expect(action).toMatch(/:(Get|List|Query|Describe)/);
      expect(resource).not.toContain('Drops');
    }
  });
});

describe('synthesis', () => {
  it.each([
    ['the defaults', {}],
    ['every option', FULL],
  ])('passes cdk-nag with %s', (_, props) => {
    const app = new App();
    Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
    synthesize(props, app);
    expect(new AwsSolutionsChecks().validateScope(app)).toMatchObject({ success: true, violations: [] });
  });

  it.each([
    [{ programmes: [programmeFile('name: a\nsearch:\n  models: [oracle]\n')] }, 'oracle'],
    [{ programmes: [teaching, teaching] }, 'also named teaching'],
    [{ memoryMb: 256 }, 'from 512 to 10240'],
    [{ programmes: [teaching], sftpUsers: [{ ...FULL.sftpUsers[0], name: 'x'.repeat(41) }] }, 'over 40 characters'],
    [
      {
        programmes: [
          programmeFile('calendar: {timeZone: America/Toronto, terms: [{term: "{year}", closes: 03-10T02:30}]}'),
        ],
      },
      /skip 20\d\d-03-10T02:30/,
    ],
    [{ concurrency: 41 }, 'from 1 to 40'],
    [{ sftpUsers: FULL.sftpUsers }, 'not deployed'],
  ])('refuses a bad configuration (%#)', (props, message) => {
    expect(() => synthesize(props)).toThrow(message);
  });
});
