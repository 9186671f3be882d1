import { ArnFormat, CfnOutput, Stack } from 'aws-cdk-lib';
import type { IEventBus } from 'aws-cdk-lib/aws-events';
import { ManagedPolicy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { DEFAULT_PROGRAMME, type Programme } from '../shared/domain/programme/programme.ts';
import { COMMENT_REVIEWS } from '../shared/store/comments/partition.ts';
import { INCOMING, INTAKE, RECEIPTS, RUNS } from '../shared/store/keys.ts';
import { LOG, PROGRAMMES, RUN_RECORDS, SCORES } from '../shared/store/partitions.ts';
import { REPLIES } from '../shared/store/portal/keys.ts';
import { STANDINGS } from '../shared/store/standing/partition.ts';
import { statementsFor } from './access.ts';
import { explainWildcards } from './lib/wildcards.ts';
import type { Storage } from './storage.ts';

interface PoliciesProps {
  storage: Storage;
  stateMachine: StateMachine;
  eventBus: IEventBus;
  programmes: Programme[];
}

const allow = (actions: string[], resources: string[], conditions?: PolicyStatement['conditions']) =>
  new PolicyStatement({ actions, resources, conditions });

/** How `--stack` finds the deployment. */
const describeStack = (storage: Storage) => allow(['cloudformation:DescribeStacks'], [Stack.of(storage).stackId]);

function registrarOf({ drops }: Storage, programme: string): PolicyStatement[] {
  const [incoming, receipts] = [INCOMING, RECEIPTS].map((folder) => `${folder}${programme}/*`);
  return [
    allow(['s3:PutObject', 's3:AbortMultipartUpload'], [drops.arnForObjects(incoming)]),
    allow(['s3:GetObject'], [drops.arnForObjects(receipts)]),
    allow(['s3:ListBucket'], [drops.bucketArn], { StringLike: { 's3:prefix': [incoming, receipts] } }),
  ];
}

function analystOf(storage: Storage): PolicyStatement[] {
  const results = [PROGRAMMES, RUN_RECORDS, LOG, SCORES, STANDINGS, REPLIES, COMMENT_REVIEWS];
  const table = { GetItem: results, Query: results };
  return [...statementsFor(storage, { artifacts: { GetObject: [RUNS, INTAKE] }, table }), describeStack(storage)];
}

function operatorOf({ storage, stateMachine, eventBus }: PoliciesProps): PolicyStatement[] {
  // An erasure must reach every kind of item and object, and every old version.
  const all = [''];
  const objects = { GetObject: all, GetObjectVersion: all, PutObject: all, DeleteObjectVersion: all };
  const executions = Stack.of(storage).formatArn({
    service: 'states',
    resource: 'execution',
    resourceName: `${stateMachine.stateMachineName}:*`,
    arnFormat: ArnFormat.COLON_RESOURCE_NAME,
  });
  return [
    ...statementsFor(storage, {
      drops: objects,
      artifacts: objects,
      table: { GetItem: all, Query: all, PutItem: all, BatchWriteItem: all },
    }),
    describeStack(storage),
    // To move a misplaced file.
    allow(['s3:DeleteObject'], [storage.drops.arnForObjects(`${INCOMING}*`)]),
    allow(['s3:ListBucketVersions'], [storage.drops.bucketArn, storage.artifacts.bucketArn]),
    allow(['states:StartExecution'], [stateMachine.stateMachineArn]),
    allow(['states:DescribeExecution', 'states:GetExecutionHistory'], [executions]),
    allow(['events:PutEvents'], [eventBus.eventBusArn]),
  ];
}

/** Policies to attach to people's roles. */
export class Policies extends Construct {
  /** By programme: may write its drops and read its receipts. */
  readonly registrars = new Map<string, ManagedPolicy>();
  /** May read scores, runs and reports. */
  readonly analyst: ManagedPolicy;
  /** May use every command. */
  readonly operator: ManagedPolicy;

  constructor(scope: Construct, id: string, props: PoliciesProps) {
    super(scope, id);
    const { storage, programmes } = props;
    for (const { name } of programmes.length > 0 ? programmes : [DEFAULT_PROGRAMME]) {
      this.registrars.set(name, this.#policy(`registrar-${name}`, registrarOf(storage, name)));
    }
    this.analyst = this.#policy('analyst', analystOf(storage));
    this.operator = this.#policy('operator', operatorOf(props));
  }

  #policy(name: string, statements: PolicyStatement[]): ManagedPolicy {
    const policy = new ManagedPolicy(this, name, { description: `Lectern: ${name}`, statements });
    explainWildcards(policy, statements, 'Keys and executions are named at run time, so access is by prefix.');
    new CfnOutput(policy, 'Arn', { description: `The policy "${name}"`, value: policy.managedPolicyArn });
    return policy;
  }
}
