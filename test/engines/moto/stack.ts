import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { CloudFormationClient, CreateStackCommand } from '@aws-sdk/client-cloudformation';
import {
  CreateBucketCommand,
  PutBucketNotificationConfigurationCommand,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { CreateStateMachineCommand, DescribeStateMachineCommand, SFNClient } from '@aws-sdk/client-sfn';
import {
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ListQueuesCommand,
  ReceiveMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import { addressesOf } from '../../../cli/stack.ts';
import { synthesize } from '../../support/template.ts';
import { startProxy } from './lambda-proxy.ts';

export const STACK = 'Lectern';
const ASSETS = 'cdk-hnb659fds-assets-123456789012-us-east-1';

async function startMoto(proxy) {
  const python = process.env.MOTO_PYTHON;
  if (!python) throw new Error('Set MOTO_PYTHON to a Python that has moto; .ci/run shows how to install one.');
  // moto's interpreter calls Lambda on MOTO_PORT, and so reaches the proxy.
  const env = {
    ...process.env,
    MOTO_PORT: String(proxy.port),
    MOTO_LAMBDA_STUB_ECR: 'true',
    VALIDATE_LAMBDA_S3: 'false',
  };
  const moto = spawn(python, [join(import.meta.dirname, 'server.py')], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  proxy.motoPort = Number((await once(moto.stdout, 'data'))[0]);
  return moto;
}

/** The portal's API, and what refers to it. The portal must be given a `domain`, so that its function does not. */
const isPortalApi = (resource) => /AWS::ApiGatewayV2|LecternPortalApi/.test(JSON.stringify(resource));

/** Creates the synthesized template, less the event source mapping, which wants Docker, the dashboard and the API. */
async function createStack(s3, { template, all }) {
  const { Resources, Outputs } = structuredClone(template.toJSON());
  for (const { id } of ['AWS::Lambda::EventSourceMapping', 'AWS::CloudWatch::Dashboard'].flatMap(all))
    delete Resources[id];
  for (const id of Object.keys(Resources).filter((id) => isPortalApi(Resources[id]))) delete Resources[id];
  for (const id of Object.keys(Outputs).filter((id) => id.startsWith('LecternPortal'))) delete Outputs[id];
  // moto matches a rule without a pattern to every event.
  for (const { id, ScheduleExpression } of all('AWS::Events::Rule')) {
    if (!ScheduleExpression) continue;
    for (const other of Object.keys(Resources))
      if (JSON.stringify(Resources[other]).includes(id)) delete Resources[other];
    delete Resources[id];
  }
  await s3.send(new CreateBucketCommand({ Bucket: ASSETS }));
  await s3.send(
    new PutObjectCommand({ Bucket: ASSETS, Key: 'template.json', Body: JSON.stringify({ Resources, Outputs }) }),
  );
  const TemplateURL = `https://s3.amazonaws.com/${ASSETS}/template.json`;
  await new CloudFormationClient().send(
    new CreateStackCommand({ StackName: STACK, TemplateURL, Capabilities: ['CAPABILITY_IAM'] }),
  );
}

/** A template puts the state machine in a part of moto that executes nothing, so it is copied to the interpreter. */
async function enableExecutions() {
  const client = new SFNClient();
  const stateMachineArn = (await addressesOf(STACK)).stateMachine;
  const { name, definition, roleArn } = await client.send(new DescribeStateMachineCommand({ stateMachineArn }));
  const body = JSON.stringify({ stepfunctions: { execute_state_machine: true } });
  await fetch(`${process.env.AWS_ENDPOINT_URL}/moto-api/config`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json' },
  });
  await client.send(new CreateStateMachineCommand({ name, definition, roleArn }));
}

/** moto does not apply the bucket's notification from a template, so the same one is set by the API. */
async function connectQueue(s3, sqs, { all }) {
  const { QueueUrls } = await sqs.send(new ListQueuesCommand());
  const QueueUrl = QueueUrls.find((url) => url.includes('IntakeQueue'));
  const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
  const [{ Event, Filter }] = all('AWS::S3::Bucket')[0].NotificationConfiguration.QueueConfigurations;
  const QueueConfigurations = [
    { QueueArn: Attributes.QueueArn, Events: [Event], Filter: { Key: { FilterRules: Filter.S3Key.Rules } } },
  ];
  const Bucket = (await addressesOf(STACK)).drops.replace('s3://', '');
  await s3.send(
    new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
  );
  return QueueUrl;
}

/** Does the work of the event source mapping. */
async function poll(sqs, QueueUrl, deliver, signal) {
  while (!signal.aborted) {
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand({ QueueUrl, WaitTimeSeconds: 1 }));
    for (const { Body, ReceiptHandle } of Messages) {
      const { failed, body } = await deliver({ Records: [{ body: Body }] });
      if (failed) throw new Error(body.errorMessage);
      await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
  }
}

/**
 * Deploys the stack on a moto of its own, and points `process.env` at it. `polling` rejects if `start` fails.
 * Every function but the portal's runs from its bundle.
 */
export async function startStack(props = {}) {
  const stack = synthesize(props);
  const proxy = await startProxy();
  process.env.AWS_ENDPOINT_URL = `http://127.0.0.1:${proxy.port}`;
  const moto = await startMoto(proxy);
  const [s3, sqs] = [new S3Client({ forcePathStyle: true }), new SQSClient({ useQueueUrlAsEndpoint: false })];
  await createStack(s3, stack);
  await enableExecutions();
  const queue = await connectQueue(s3, sqs, stack);

  const authorization = 'AWS4-HMAC-SHA256 Credential=offline/20270101/us-east-1/lambda/aws4_request';
  const listed = await fetch(`${process.env.AWS_ENDPOINT_URL}/2015-03-31/functions`, { headers: { authorization } });
  const { Functions: functions } = await listed.json();
  for (const configuration of functions) if (configuration.Handler !== 'portal.handler') proxy.register(configuration);
  const start = functions.find(({ Handler }) => Handler === 'start.handler').FunctionName;
  const stopping = new AbortController();
  const polling = poll(sqs, queue, (event) => proxy.invoke(start, event), stopping.signal);
  async function stop() {
    stopping.abort();
    await polling;
    moto.kill();
    proxy.stop();
  }
  return { stack, functions, polling, stop };
}
