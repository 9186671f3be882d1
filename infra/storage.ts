import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table } from 'aws-cdk-lib/aws-dynamodb';
import { AnyPrincipal, Effect, PolicyDocument, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { FILES, INCOMING, WORK } from '../shared/store/keys.ts';
import { EXPIRY_ATTRIBUTE } from '../shared/store/table.ts';

const OLD_VERSION_DAYS = 30;
/** Longer than an execution may last. */
const WORK_DAYS = 7;

/**
 * DynamoDB's own deletion protection would also stop the rollback of a failed first deploy. This lets only
 * CloudFormation delete the table, which it does in no other case.
 */
function noDeletionByHand(scope: Construct): PolicyDocument {
  const { partition, account } = Stack.of(scope);
  const deny = new PolicyStatement({
    effect: Effect.DENY,
    principals: [new AnyPrincipal()],
    actions: ['dynamodb:DeleteTable'],
    resources: ['*'],
    conditions: {
      ArnNotLike: { 'aws:PrincipalArn': `arn:${partition}:iam::${account}:role/cdk-*-cfn-exec-role-*` },
      StringNotEquals: { 'aws:CalledViaFirst': 'cloudformation.amazonaws.com' },
    },
  });
  return new PolicyDocument({ statements: [deny] });
}

/** Everything that holds data. It outlives the stack, unless the first deploy fails. Its logical ids must never change. */
export class Storage extends Construct {
  readonly drops: Bucket;
  readonly artifacts: Bucket;
  readonly table: Table;

  constructor(scope: Construct, id: string, { dropRetentionDays }: { dropRetentionDays: number }) {
    super(scope, id);
    this.drops = this.#bucket('Drops', [INCOMING, FILES], dropRetentionDays);
    this.artifacts = this.#bucket('Artifacts', [WORK], WORK_DAYS);
    this.table = new Table(this, 'Table', {
      partitionKey: { name: 'pk', type: AttributeType.STRING },
      sortKey: { name: 'sk', type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      timeToLiveAttribute: EXPIRY_ATTRIBUTE,
      resourcePolicy: noDeletionByHand(this),
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
  }

  get dropsUrl(): string {
    return `s3://${this.drops.bucketName}`;
  }

  get artifactsUrl(): string {
    return `s3://${this.artifacts.bucketName}`;
  }

  #bucket(id: string, expiring: string[], days: number): Bucket {
    const bucket = new Bucket(this, id, {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      versioned: true,
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
      lifecycleRules: [
        ...expiring.map((prefix) => ({ prefix, expiration: Duration.days(days) })),
        {
          noncurrentVersionExpiration: Duration.days(OLD_VERSION_DAYS),
          expiredObjectDeleteMarker: true,
          abortIncompleteMultipartUploadAfter: Duration.days(1),
        },
      ],
    });
    Validations.of(bucket).acknowledge({
      id: 'AwsSolutions-S1',
      reason: 'Access logs record keys, keys can name teachers, and "lectern erase" could not reach them there.',
    });
    return bucket;
  }
}
