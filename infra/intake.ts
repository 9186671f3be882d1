import { Duration, Stack, Validations } from 'aws-cdk-lib';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { CfnBucket } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { SETTINGS } from '../functions/lib/settings.ts';
import { INCOMING } from '../shared/store/keys.ts';
import { Handler, type HandlerProps } from './handler.ts';
import { HANDLER_RESOURCES } from './handler-resources.ts';

const SECURE = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };

/** From a new file, or a closing date, to an execution. */
export class Intake extends Construct {
  readonly queue: Queue;
  /** Messages that `start` failed on. */
  readonly deadLetters: Queue;
  /** Events that never reached the queue. They are kept apart, since SQS cannot redrive them to their source. */
  readonly undelivered: Queue;
  readonly start: LambdaFunction;

  constructor(
    scope: Construct,
    id: string,
    { stateMachine, ...props }: HandlerProps & { stateMachine: IStateMachine },
  ) {
    super(scope, id);
    this.deadLetters = new Queue(this, 'DeadLetters', { ...SECURE, retentionPeriod: Duration.days(14) });
    this.undelivered = new Queue(this, 'Undelivered', { ...SECURE, retentionPeriod: Duration.days(14) });
    Validations.of(this.undelivered).acknowledge({ id: 'AwsSolutions-SQS3', reason: 'It is a dead-letter queue.' });
    this.queue = new Queue(this, 'Queue', {
      ...SECURE,
      // Six times the function's timeout, as Lambda advises.
      visibilityTimeout: Duration.seconds(6 * HANDLER_RESOURCES.start.seconds),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: 10 },
    });
    this.#notifyFrom(props.storage.drops.node.defaultChild as CfnBucket);

    this.start = new Handler(this, 'start', props).lambda;
    this.start.addEnvironment(SETTINGS.stateMachine, stateMachine.stateMachineArn);
    this.start.addEventSource(new SqsEventSource(this.queue, { batchSize: 1, maxConcurrency: 2 }));
    stateMachine.grantStartExecution(this.start);
  }

  /** Uses the bucket's own property, since CDK's helper would add a custom resource. */
  #notifyFrom(bucket: CfnBucket): void {
    const { policyDependable } = this.queue.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('s3.amazonaws.com')],
        actions: ['sqs:SendMessage'],
        resources: [this.queue.queueArn],
        // Naming the bucket would be circular: S3 tests this permission as the bucket is created.
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    if (policyDependable) bucket.node.addDependency(policyDependable);
    const filter = { s3Key: { rules: [{ name: 'prefix', value: INCOMING }] } };
    bucket.notificationConfiguration = {
      queueConfigurations: [{ event: 's3:ObjectCreated:*', queue: this.queue.queueArn, filter }],
    };
  }
}
